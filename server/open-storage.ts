/** Opens the database and the store that the settings name. */
import type { Logger } from "pino";
import type { Database } from "./database/database.ts";
import { databaseAddressOf, describeDatabase, openDatabase } from "./database/open.ts";
import { openStore } from "./open-store.ts";
import type { Settings } from "./ops/settings.ts";
import type { Store } from "./store/store.ts";

export interface Storage {
  store: Store;
  database?: Database;
}

export async function openStorage(settings: Settings, logger: Logger): Promise<Storage> {
  const address = databaseAddressOf(settings);
  const store = await openStore(settings, logger);
  if (!address) {
    logger.info(
      "There is no database, and so no accounts, ratings or slow games. To turn them on, set " +
        "DATABASE_URL to postgres://… or, for one machine, sqlite:PATH.",
    );
    return { store };
  }
  const database = await openDatabase(address, logger).catch(async (error: unknown) => {
    await store.close();
    throw error;
  });
  logger.info(`Accounts and history are kept in ${describeDatabase(address)}.`);
  return { store, database };
}
