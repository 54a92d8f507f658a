/** Backups. One is a SQLite file whichever engine it came from, and restores into either. */
import { randomUUID } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { mkdir, open, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { sql } from "kysely";
import { pino } from "pino";
import { StartError } from "../ops/start-error.ts";
import { copyTables, forgetId, versionOf } from "./copy-tables.ts";
import { databaseOn, type Database } from "./database.ts";
import { DatabaseError } from "./driver.ts";
import { describeDatabase, engineAt, LONG_TIMEOUT_MS, type DatabaseAddress } from "./open.ts";
import { sqliteEngine } from "./sqlite.ts";

export interface Contents {
  accounts: number;
  games: number;
  /** Those of a node with no Redis. */
  rooms: number;
}

/** Copies one moment of the database, and holds up no node. */
export function backUp(address: DatabaseAddress, file: string): Promise<Contents> {
  return explained(`Cannot back up ${describeDatabase(address)}`, async () => {
    await using(address, async (source) => {
      if ((await versionOf(source, address.engine)) === 0) {
        throw new StartError("No server has kept anything there.");
      }
      await writeNewFile(file, (path) =>
        address.engine === "sqlite" ? copyFile(source, path) : copyPostgres(source, path),
      );
    });
    return using({ engine: "sqlite", path: file }, contentsOf);
  });
}

/** It fills an empty database, wholly or not at all, and never replaces anything. */
export function restore(file: string, address: DatabaseAddress): Promise<Contents> {
  return explained(`Cannot restore ${file} into ${describeDatabase(address)}`, () =>
    using({ engine: "sqlite", path: file }, async (source) => {
      await checkBackup(source);
      if (address.engine === "postgres") {
        await using(address, (target) => fillPostgres(source, target));
      } else {
        await mkdir(dirname(address.path), { recursive: true, mode: 0o700 });
        await writeNewFile(address.path, (path) => copyFile(source, path));
      }
      return contentsOf(source);
    }),
  );
}

async function checkBackup(backup: Database): Promise<void> {
  if ((await versionOf(backup, "sqlite")) === 0) throw new StartError("It is not a backup.");
  const check = sql<{ quickCheck: string }>`pragma quick_check(1)`;
  const verdict = (await check.execute(backup)).rows[0]?.quickCheck;
  if (verdict !== "ok") throw new StartError("The backup is damaged.");
}

async function copyFile(source: Database, path: string): Promise<void> {
  await sql`vacuum into ${path}`.execute(source);
  await using({ engine: "sqlite", path }, forgetId);
}

function copyPostgres(source: Database, path: string): Promise<void> {
  return using({ engine: "sqlite", path }, (target) =>
    source.transaction().execute(async (reading) => {
      await sql`set transaction isolation level repeatable read, read only`.execute(reading);
      await allowPauses(reading);
      await target.transaction().execute((writing) => copyTables(reading, writing, "sqlite"));
    }),
  );
}

function fillPostgres(source: Database, target: Database): Promise<void> {
  return target.transaction().execute(async (writing) => {
    if ((await versionOf(writing, "postgres")) > 0) {
      throw new StartError("It is not empty. Restore into a new database, before a node uses it.");
    }
    await allowPauses(writing);
    await copyTables(source, writing, "postgres");
  });
}

/** The transaction is idle while the file is read or flushed, which may take long. */
async function allowPauses(transaction: Database): Promise<void> {
  const limit = sql.lit(LONG_TIMEOUT_MS);
  await sql`set local idle_in_transaction_session_timeout = ${limit}`.execute(transaction);
}

/** It is written under another name, so that a file with this one is always whole. */
async function writeNewFile(path: string, write: (path: string) => Promise<void>): Promise<void> {
  // SQLite would apply a journal that an earlier file has left to the new one.
  const taken = [path, `${path}-wal`, `${path}-journal`].find((each) => existsSync(each));
  if (taken) throw new StartError(`${taken} exists, and is never overwritten.`);
  const partial = `${path}.partial-${randomUUID().slice(0, 8)}`;
  const handle = await open(partial, "wx", 0o600);
  try {
    await write(partial);
    await handle.sync().finally(() => handle.close());
    // It fails if the name has been taken meanwhile, which a rename alone would not.
    await (await open(path, "wx", 0o600)).close();
    await rename(partial, path);
  } finally {
    await handle.close();
    await rm(partial, { force: true });
  }
}

async function contentsOf(file: Database): Promise<Contents> {
  async function count(table: string): Promise<number> {
    const found = await sql`select 1 from sqlite_master where name = ${table}`.execute(file);
    if (found.rows.length === 0) return 0;
    const query = sql<{ count: number }>`select count(*) as count from ${sql.raw(table)}`;
    return (await query.execute(file)).rows[0]?.count ?? 0;
  }
  return {
    accounts: await count("battleship_accounts"),
    games: await count("battleship_games"),
    rooms: await count("battleship_room_logs"),
  };
}

/** Unlike a node, it creates and migrates nothing. */
async function using<T>(
  address: DatabaseAddress,
  work: (database: Database) => Promise<T>,
): Promise<T> {
  if (address.engine === "sqlite" && !statSync(address.path, { throwIfNoEntry: false })?.isFile()) {
    throw new StartError("There is no such file.");
  }
  const engine =
    address.engine === "sqlite"
      ? sqliteEngine(address.path, { asItIs: true })
      : await engineAt(address, LONG_TIMEOUT_MS);
  const database = databaseOn(engine, pino({ level: "silent" }));
  return work(database).finally(() => database.destroy());
}

function explained<T>(what: string, work: () => Promise<T>): Promise<T> {
  return work().catch((error: unknown) => {
    const isExpected = error instanceof StartError || error instanceof DatabaseError;
    if (!isExpected && !(error as NodeJS.ErrnoException).syscall) throw error;
    throw new StartError(`${what}: ${(error as Error).message}`);
  });
}
