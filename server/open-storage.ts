/** Opens the database and the store that the settings name. */
import type { Logger } from "pino";
import { checkSameDatabase } from "./check-same-database.ts";
import type { Database } from "./database/database.ts";
import { databaseAddressOf, describeDatabase, openDatabase } from "./database/open.ts";
import { checkStoreSettings, openStore } from "./open-store.ts";
import { OutageError } from "./ops/outage-error.ts";
import type { Settings } from "./ops/settings.ts";
import { StartError } from "./ops/start-error.ts";
import type { Store } from "./store/store.ts";

/** Close the store first: its rooms may be in the database. */
export interface Storage {
  store: Store;
  database?: Database;
}

const NO_DATABASE =
  "There is no database, and so no accounts, ratings or slow games. To turn them on, set " +
  "DATABASE_URL to postgres://… or, for one machine, sqlite:PATH.";

export async function openStorage(settings: Settings, logger: Logger): Promise<Storage> {
  checkStoreSettings(settings);
  const address = databaseAddressOf(settings);
  const database = address ? await openDatabase(address, logger) : undefined;
  const name = address && describeDatabase(address);
  let store: Store | undefined;
  try {
    store = await openStore(settings, logger, database);
    store = await checkSameDatabase(store, { database, name, logger });
  } catch (error) {
    await store?.close();
    await database?.destroy();
    throw error instanceof OutageError ? new StartError(`Cannot start: ${error.message}`) : error;
  }
  logger.info(name ? `Accounts and history are kept in ${name}.` : NO_DATABASE);
  return { store, database };
}
