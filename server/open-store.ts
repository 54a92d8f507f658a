/** Chooses the store: the Redis that was named, else a private one, else memory. */
import type { Logger } from "pino";
import type { Settings } from "./ops/settings.ts";
import { StartError } from "./ops/start-error.ts";
import { memoryStore } from "./store/memory.ts";
import { readRedisUrl } from "./store/redis/address.ts";
import { findRedisProgram, PrivateRedis } from "./store/redis/private-server.ts";
import { openRedisStore } from "./store/redis/store.ts";
import type { Store } from "./store/store.ts";

export async function openStore(settings: Settings, logger: Logger): Promise<Store> {
  const { redis, redisMode: mode, keyPrefix } = settings;
  if (mode === "cluster" && (redis === undefined || redis === "memory")) {
    throw new StartError("--redis-mode cluster needs the address of one of its nodes in --redis.");
  }
  if (redis === "memory") return openMemory(logger, "set REDIS_URL to a Redis");
  if (redis !== undefined) {
    const address = readRedisUrl(redis);
    const store = await openRedisStore(address, { mode, keyPrefix, logger });
    logger.info(`Games are kept in Redis at ${address.label}.`);
    return store;
  }
  const { program, tooOld } = findRedisProgram();
  if (program) return openPrivate(new PrivateRedis(program, settings.dataDir), keyPrefix, logger);
  const found = tooOld ? ` (${tooOld} is too old)` : "";
  return openMemory(logger, `install Redis 7 or later${found}, or set REDIS_URL`);
}

function openMemory(logger: Logger, remedy: string): Store {
  logger.warn(`Games are kept in memory and end with this process. To keep them, ${remedy}.`);
  return memoryStore();
}

async function openPrivate(
  server: PrivateRedis,
  keyPrefix: string,
  logger: Logger,
): Promise<Store> {
  await server.ensureRunning();
  const onLoss = (): void => {
    server.ensureRunning().catch((error: unknown) => logger.error((error as Error).message));
  };
  const store = await openRedisStore(server.address, { mode: "single", keyPrefix, logger, onLoss });
  logger.info(`Games are kept by a private Redis in ${server.folder}.`);
  return {
    ...store,
    async close() {
      await store.close();
      await server.stop();
    },
  };
}
