/** The store in the data folder: a private Redis if one is installed, and otherwise SQLite. */
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Logger } from "pino";
import type { Database } from "./database/database.ts";
import { databaseAddressOf, defaultFileIn, openDatabase } from "./database/open.ts";
import type { Settings } from "./ops/settings.ts";
import { findRedisProgram, PrivateRedis } from "./store/redis/private-server.ts";
import { openRedisStore } from "./store/redis/store.ts";
import { lockFolder } from "./store/sqlite/folder-lock.ts";
import { moveRooms } from "./store/sqlite/move-rooms.ts";
import { openSqliteStore } from "./store/sqlite/store.ts";
import type { Store } from "./store/store.ts";

export async function openLocalStore(
  settings: Settings,
  logger: Logger,
  database: Database | undefined,
): Promise<Store> {
  const { dataDir, keyPrefix } = settings;
  const { program, tooOld } = findRedisProgram();
  const path = defaultFileIn(dataDir);
  const cleanups: (() => unknown)[] = [await lockFolder(dataDir, program ? "shared" : "exclusive")];
  async function close(): Promise<void> {
    while (cleanups.length > 0) await cleanups.pop()?.();
  }

  /** Rooms and accounts in one file take turns on one connection, so that neither starves. */
  async function openFile(): Promise<Database> {
    const address = databaseAddressOf(settings);
    if (database && address?.engine === "sqlite" && address.path === path) return database;
    const file = await openDatabase({ engine: "sqlite", path }, logger);
    cleanups.push(() => file.destroy());
    return file;
  }

  async function inSqlite(): Promise<Store> {
    const store = await openSqliteStore(await openFile());
    cleanups.push(() => store.close());
    const reason = tooOld ? `${tooOld} is too old` : "no Redis is installed";
    logger.info(`Games are kept in SQLite at ${path}, for one node, because ${reason}.`);
    const redisFolder = resolve(dataDir, "redis");
    if (existsSync(resolve(redisFolder, "appendonlydir"))) {
      logger.warn(
        `The games in ${redisFolder} are not served until Redis 7 or later is on the PATH again. They are left as they are.`,
      );
    }
    return store;
  }

  async function inPrivateRedis(server: PrivateRedis): Promise<Store> {
    await server.ensureRunning();
    cleanups.push(() => server.stop());
    const onLoss = (): void => {
      server.ensureRunning().catch((error: unknown) => logger.error((error as Error).message));
    };
    const options = { mode: "single", keyPrefix, logger, onLoss } as const;
    const store = await openRedisStore(server.address, options);
    cleanups.push(() => store.close());
    logger.info(`Games are kept by a private Redis in ${server.folder}.`);
    if (!existsSync(path)) return store;
    const { moved, left } = await moveRooms(await openFile(), store.logs);
    if (moved > 0) logger.info(`Rooms moved there from ${path}: ${moved}.`);
    if (left.length > 0) {
      logger.warn(
        `Redis has other games as ${left.join(", ")}, so these stay unserved in ${path}.`,
      );
    }
    return store;
  }

  try {
    const server = program === null ? null : new PrivateRedis(program, dataDir, logger);
    const store = await (server ? inPrivateRedis(server) : inSqlite());
    return { ...store, replicationMs: 0, close };
  } catch (error) {
    await close();
    throw error;
  }
}
