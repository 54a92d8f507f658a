/** Chooses the database from the settings, opens it, and migrates it. */
import { resolve } from "node:path";
import type { Logger } from "pino";
import type { Settings } from "../ops/settings.ts";
import { StartError } from "../ops/start-error.ts";
import { databaseOn, type Database } from "./database.ts";
import { DatabaseError, type Engine } from "./driver.ts";
import { migrate } from "./migrate.ts";
import { sqliteEngine } from "./sqlite.ts";

export type DatabaseAddress = { engine: "sqlite"; path: string } | { engine: "postgres"; url: URL };

export const IN_MEMORY = ":memory:";

/** For work that grows with the data, such as a migration or a backup. */
export const LONG_TIMEOUT_MS = 3600_000;

export function defaultFileIn(dataDir: string): string {
  return resolve(dataDir, "battleship.sqlite");
}

/** Null for none. The error does not repeat the setting, which may hold a password. */
export function databaseAddressOf({
  database,
  redis,
  dataDir,
}: Pick<Settings, "database" | "redis" | "dataDir">): DatabaseAddress | null {
  if (database === "none") return null;
  if (database === undefined) {
    if (redis === undefined) return { engine: "sqlite", path: defaultFileIn(dataDir) };
    // Each node on that Redis would otherwise have accounts of its own.
    return redis === "memory" ? { engine: "sqlite", path: IN_MEMORY } : null;
  }
  const path = /^sqlite:(?:\/\/)?(.+)$/s.exec(database)?.[1];
  if (path) return { engine: "sqlite", path: path === IN_MEMORY ? path : resolve(path) };
  const url = URL.parse(database);
  if (url && /^postgres(ql)?:$/.test(url.protocol)) {
    // The password's start would be read as a port, and its end be printed as the database's name.
    if (url.pathname.includes("@") || url.hash) {
      throw new StartError(
        "In --database (DATABASE_URL), write / as %2F and # as %23 in a password.",
      );
    }
    return { engine: "postgres", url };
  }
  throw new StartError('--database (DATABASE_URL) must be postgres://…, sqlite:PATH or "none".');
}

/** Where it is, without a password. */
export function describeDatabase(address: DatabaseAddress): string {
  if (address.engine === "postgres") {
    return `PostgreSQL at ${address.url.host}${address.url.pathname}`;
  }
  return address.path === IN_MEMORY ? "SQLite in memory" : `SQLite at ${address.path}`;
}

export async function openDatabase(address: DatabaseAddress, logger: Logger): Promise<Database> {
  // Until it is open, the caller reports a failure, once.
  const driverLogger = logger.child({}, { level: "silent" });
  const database = databaseOn(await engineAt(address), driverLogger);
  const migrating =
    address.engine === "sqlite"
      ? database
      : databaseOn(await engineAt(address, LONG_TIMEOUT_MS), driverLogger);
  try {
    await migrate(migrating, address.engine);
    driverLogger.level = logger.level;
    return database;
  } catch (error) {
    await database.destroy();
    if (!(error instanceof DatabaseError)) throw error;
    throw new StartError(`Cannot use ${describeDatabase(address)}: ${error.message}`);
  } finally {
    if (migrating !== database) await migrating.destroy();
  }
}

/** pg is loaded only when it is used. */
export async function engineAt(address: DatabaseAddress, timeoutMs?: number): Promise<Engine> {
  if (address.engine === "sqlite") return sqliteEngine(address.path);
  const { postgresEngine } = await import("./postgres.ts");
  return postgresEngine(address.url.href, timeoutMs);
}
