/** Copies the whole database from one engine to the other, a page at a time. */
import { sql } from "kysely";
import { StartError } from "../ops/start-error.ts";
import { PREFIX, type Database } from "./database.ts";
import type { Engine } from "./driver.ts";
import { applyMigrations, MIGRATIONS } from "./migrate.ts";
import { DATABASE_ID } from "./shared-settings.ts";

/** A row may be a large game, and a statement takes at most 32,766 parameters. */
const ROWS_PER_PAGE = 200;

type Row = Record<string, unknown>;

/** The version of the schema, or 0 if the database has none of our tables. */
export async function versionOf(database: Database, engine: Engine["name"]): Promise<number> {
  const table = `${PREFIX}migrations`;
  const find =
    engine === "sqlite"
      ? sql`select 1 from sqlite_master where name = ${table}`
      : sql`select 1 where to_regclass(${table}) is not null`;
  if ((await find.execute(database)).rows.length === 0) return 0;
  return (await database.selectFrom("migrations").select("version").execute()).length;
}

/** Both are transactions: one that sees a single moment, and one on an empty database. */
export async function copyTables(
  source: Database,
  target: Database,
  targetEngine: Engine["name"],
): Promise<void> {
  const version = await versionOf(source, targetEngine === "sqlite" ? "postgres" : "sqlite");
  if (version > MIGRATIONS.length) {
    throw new StartError("That data is from a later release. Use that release's command.");
  }
  const migrations = MIGRATIONS.slice(0, version);
  await applyMigrations(target, targetEngine, migrations);
  // In the order of their making, a table comes after those that it refers to.
  const tables = migrations.flat().flatMap((text) => /^create table (\w+)/.exec(text)?.[1] ?? []);
  const pagesOf = targetEngine === "sqlite" ? postgresPages : sqlitePages;
  for (const table of tables) {
    for await (const rows of pagesOf(source, table)) {
      const columns = Object.keys(rows[0] ?? {}).map((name) => sql.ref(name));
      const values = rows.map((row) => sql`(${sql.join(Object.values(row))})`);
      await sql`insert into ${sql.raw(table)} (${sql.join(columns)})
        values ${sql.join(values)}`.execute(target);
    }
  }
  await forgetId(target);
}

/** A copy is another database, and its nodes must not pass for those of the original. */
export async function forgetId(copy: Database): Promise<void> {
  await copy.deleteFrom("settings").where("name", "=", DATABASE_ID).execute();
}

async function* postgresPages(source: Database, table: string): AsyncGenerator<Row[]> {
  await sql.raw(`declare pages no scroll cursor for select * from ${table}`).execute(source);
  const fetch = sql.raw<Row>(`fetch ${ROWS_PER_PAGE} from pages`);
  for (let rows; (rows = (await fetch.execute(source)).rows).length > 0;) yield rows;
  await sql`close pages`.execute(source);
}

async function* sqlitePages(source: Database, table: string): AsyncGenerator<Row[]> {
  for (let after: unknown = 0; ;) {
    const { rows }: { rows: Row[] } = await sql<Row>`
      select rowid as "pageKey", * from ${sql.raw(table)} where rowid > ${after}
      order by rowid limit ${ROWS_PER_PAGE}`.execute(source);
    if (rows.length === 0) return;
    after = rows.at(-1)?.pageKey;
    for (const row of rows) delete row.pageKey;
    yield rows;
  }
}
