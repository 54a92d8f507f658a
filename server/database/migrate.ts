/** Brings the schema up to date. Nodes that start together do so once. */
import { sql } from "kysely";
import type { Database } from "./database.ts";
import type { Engine } from "./driver.ts";
import { VERSION_1 } from "./migrations/1.ts";
import { VERSION_2 } from "./migrations/2.ts";
import { VERSION_3 } from "./migrations/3.ts";

/**
 * The statements of each version, from 1. A released one is frozen, and a new one only adds, so
 * that the release before keeps running. For that reason a schema that is ahead is no error.
 */
export const MIGRATIONS: readonly (readonly string[])[] = [VERSION_1, VERSION_2, VERSION_3];

/** Any number that no other program in the database is likely to lock. */
const ADVISORY_LOCK = 0x62_61_74_74;

export function migrate(
  database: Database,
  engine: Engine["name"],
  migrations = MIGRATIONS,
): Promise<void> {
  return database
    .transaction()
    .execute((transaction) => applyMigrations(transaction, engine, migrations));
}

export async function applyMigrations(
  transaction: Database,
  engine: Engine["name"],
  migrations: typeof MIGRATIONS,
): Promise<void> {
  // SQLite's transaction has locked the whole file.
  if (engine === "postgres") {
    await sql`select pg_advisory_xact_lock(${ADVISORY_LOCK})`.execute(transaction);
  }
  await transaction.schema
    .createTable("migrations")
    .ifNotExists()
    .addColumn("version", "integer", (column) => column.primaryKey())
    .addColumn("appliedAt", "bigint", (column) => column.notNull())
    .execute();
  const applied = await transaction.selectFrom("migrations").select("version").execute();
  for (const [index, statements] of migrations.entries()) {
    if (index < applied.length) continue;
    for (const statement of statements) await sql.raw(statement).execute(transaction);
    const row = { version: index + 1, appliedAt: Date.now() };
    await transaction.insertInto("migrations").values(row).execute();
  }
}
