/** What `battleship admin` works on: the server's database and store, opened beside a running node. */
import { existsSync } from "node:fs";
import { pino } from "pino";
import type { Database } from "./database/database.ts";
import {
  databaseAddressOf,
  defaultFileIn,
  IN_MEMORY,
  openDatabase,
  type DatabaseAddress,
} from "./database/open.ts";
import { Jobs } from "./jobs/jobs.ts";
import type { Records } from "./moderation/context.ts";
import { checkStoreSettings, openStore } from "./open-store.ts";
import { NO_METRICS } from "./ops/metrics.ts";
import type { Settings } from "./ops/settings.ts";
import { StartError } from "./ops/start-error.ts";
import { ComputerPacer } from "./rooms/live/computer-pacer.ts";
import { Registry } from "./rooms/live/registry.ts";
import { Rooms } from "./rooms/live/rooms.ts";
import { Safeguards } from "./safeguards/safeguards.ts";
import { findRedisProgram } from "./store/redis/private-server.ts";
import { openSqliteStore } from "./store/sqlite/store.ts";
import type { Store } from "./store/store.ts";

const logger = pino({ level: "silent" });

/** Each part is opened when it is first asked for. */
export class Operator {
  readonly #settings: Settings;
  readonly #cleanups: (() => Promise<unknown>)[] = [];
  #records: Promise<Records | null> | undefined;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  /** Null if the settings give no database that another process can reach. */
  records(): Promise<Records | null> {
    return (this.#records ??= this.#openRecords());
  }

  /** Null for rooms in a node's memory. */
  async rooms(): Promise<Rooms | null> {
    const settings = this.#settings;
    if (settings.redis === "memory") return null;
    const { database, safeguards = new Safeguards() } = (await this.records()) ?? {};
    const store = await this.#openStore(database);
    this.#cleanups.push(() => store.close());
    // Jobs are only written from here. The nodes run them.
    const jobs = database && new Jobs(database, logger);
    await jobs?.close();
    const registry = database && jobs && new Registry(database, jobs, store);
    const computer = new ComputerPacer(settings.botDelayMs);
    const rooms = new Rooms({
      store,
      logger,
      metrics: NO_METRICS,
      computer,
      settings,
      safeguards,
      registry,
    });
    this.#cleanups.push(() => rooms.close());
    return rooms;
  }

  async close(): Promise<void> {
    while (this.#cleanups.length > 0) await this.#cleanups.pop()?.();
  }

  async #openRecords(): Promise<Records | null> {
    const address = databaseAddressOf(this.#settings);
    if (!address || (address.engine === "sqlite" && address.path === IN_MEMORY)) return null;
    const database = await this.#open(address);
    return { database, safeguards: new Safeguards({ database }) };
  }

  /** A node keeps other nodes out of its SQLite rooms, but an append from here is safe beside its own. */
  async #openStore(database: Database | undefined): Promise<Store> {
    const settings = this.#settings;
    checkStoreSettings(settings);
    const isInSqlite = settings.redis === undefined && findRedisProgram().program === null;
    if (!isInSqlite) return openStore(settings, logger, database);
    return openSqliteStore(
      await this.#open({ engine: "sqlite", path: defaultFileIn(settings.dataDir) }),
    );
  }

  async #open(address: DatabaseAddress): Promise<Database> {
    // Opening would make an empty one, in which nobody is found.
    if (address.engine === "sqlite" && !existsSync(address.path)) {
      const advice = "Give the server's own --data-dir or --database.";
      throw new StartError(`There is no database at ${address.path}. ${advice}`);
    }
    const database = await openDatabase(address, logger);
    this.#cleanups.push(() => database.destroy());
    return database;
  }
}
