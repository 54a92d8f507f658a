/** Nodes and stores inside the test's own process, where a test can reach between them. */
import { randomUUID } from "node:crypto";
import { pino } from "pino";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { startNode } from "../../server/node.ts";
import { readSettings } from "../../server/ops/settings.ts";
import { MemoryData, memoryStore } from "../../server/store/memory.ts";
import { readRedisUrl } from "../../server/store/redis/address.ts";
import { openRedisStore } from "../../server/store/redis/store.ts";
import { startRedis } from "./redis.ts";

const silent = pino({ level: "silent" });

/** A node on loopback, which is closed when the test ends. `logged` holds its log's lines. */
export async function startLocalNode(
  store = memoryStore(),
  { database = undefined, ...options } = {},
) {
  const logged = [];
  const logger = pino({ level: "debug" }, { write: (line) => logged.push(JSON.parse(line)) });
  const settings = readSettings({ port: 0, host: "127.0.0.1", ...options });
  const node = await startNode(settings, logger, async () => ({ store, database }));
  onTestFinished(() => node.close());
  return { ...node, store, logged };
}

/** A backend's `fresh()` gives a function that opens stores on one set of data, empty at first. */
export const memoryBackend = {
  fresh() {
    const data = new MemoryData();
    return async () => memoryStore(data);
  },
};

/** Call it while tests are being collected. One Redis serves them all, under different prefixes. */
export function redisBackend(start = startRedis, mode = "single") {
  const backend = {
    redis: null,
    fresh(keyPrefix = randomUUID(), more = {}) {
      const options = { mode, keyPrefix, logger: silent, ...more };
      return () => openRedisStore(readRedisUrl(backend.redis.url), options);
    },
  };
  beforeAll(async () => void (backend.redis = await start()));
  afterAll(() => backend.redis?.stop());
  return backend;
}

export async function startLocalNodes(backend, count, options = {}) {
  const open = backend.fresh();
  const start = async (more = {}) => startLocalNode(await open(), { ...options, ...more });
  const nodes = await Promise.all(Array.from({ length: count }, start));
  return { nodes, urls: nodes.map((node) => node.url), start };
}

/** The store, on a node that hears no publications, so that its rooms go stale. */
export function withoutPublications(store) {
  return { ...store, feed: { subscribe: () => () => undefined } };
}
