/** The store of one node with no Redis: the logs in SQLite, and what dies with a node in memory. */
import type { Database } from "../../database/database.ts";
import { Clock } from "../../ops/clock.ts";
import { MemoryData, memoryStore } from "../memory.ts";
import { StoreError, type Store } from "../store.ts";
import { sqliteLogs } from "./logs.ts";
import { deleteExpired, openRoomTables } from "./tables.ts";

const SWEEP_EVERY_MS = 60_000;
/** Its log expires at once, so the next one is empty again. */
const PROBE = { after: null, entry: "probe_[]", ttlMs: 0 };

/** Closing it leaves the database open. */
export async function openSqliteStore(database: Database, data = new MemoryData()): Promise<Store> {
  const [tables, clock] = [await openRoomTables(database), new Clock()];
  const logs = sqliteLogs(tables, clock);
  // Just before this node started, there was none to play through.
  let lastOutageAt = clock.now();
  let isClosed = false;

  function fail(error: unknown): never {
    lastOutageAt = clock.now();
    throw new StoreError((error as Error).message);
  }

  const store = memoryStore(data, (publish) => ({
    async append(room, append) {
      const isStored = await logs.append(room, append).catch(fail);
      if (isStored) publish(room, append);
      return isStored;
    },
    read: (...args) => logs.read(...args).catch(fail),
    reserveCode: (...args) => logs.reserveCode(...args).catch(fail),
  }));

  /** The driver has logged a failure, and the next sweep tries again. */
  async function sweep(): Promise<void> {
    while (!isClosed && (await deleteExpired(tables, clock.now()).catch(() => false)));
  }
  let sweeping = sweep();
  const sweeps = setInterval(() => {
    sweeping = sweeping.then(sweep);
  }, SWEEP_EVERY_MS).unref();

  return {
    ...store,
    lastOutageAt: () => lastOutageAt,
    checkReady: () => logs.append("probe", PROBE).then(() => undefined, fail),
    async close() {
      isClosed = true;
      clearInterval(sweeps);
      await Promise.all([store.close(), logs.settled(), sweeping]);
    },
  };
}
