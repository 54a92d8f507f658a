/** Chooses the store: the Redis that was named, else a private one, else memory. */
import { X509Certificate } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Logger } from "pino";
import type { Settings } from "./ops/settings.ts";
import { StartError } from "./ops/start-error.ts";
import { memoryStore } from "./store/memory.ts";
import { readRedisUrls, type Credentials } from "./store/redis/address.ts";
import { findRedisProgram, PrivateRedis } from "./store/redis/private-server.ts";
import { openRedisStore } from "./store/redis/store.ts";
import type { Store } from "./store/store.ts";

const SENTINEL_PORT = 26379;

export async function openStore(settings: Settings, logger: Logger): Promise<Store> {
  const { redis, redisMode: mode, keyPrefix, waitReplicas } = settings;
  if (redis !== undefined && redis !== "memory") return openNamed(redis, settings, logger);
  if (mode !== "single") {
    const what = mode === "cluster" ? "one of its nodes" : "a Sentinel";
    throw new StartError(`--redis-mode ${mode} needs the address of ${what} in --redis.`);
  }
  if (waitReplicas > 0)
    throw new StartError("--wait-replicas needs a Redis with replicas in --redis.");
  if (redis === "memory") return openMemory(logger, "set REDIS_URL to a Redis");
  const { program, tooOld } = findRedisProgram();
  if (program)
    return openPrivate(new PrivateRedis(program, settings.dataDir, logger), keyPrefix, logger);
  const found = tooOld ? ` (${tooOld} is too old)` : "";
  return openMemory(logger, `install Redis 7 or later${found}, or set REDIS_URL`);
}

async function openNamed(urls: string, settings: Settings, logger: Logger): Promise<Store> {
  const { redisMode: mode, redisMaster: masterName, keyPrefix, waitReplicas } = settings;
  const address = readRedisUrls(urls, mode === "sentinel" ? SENTINEL_PORT : undefined);
  if (mode === "single" && address.servers.length > 1) {
    throw new StartError("Several addresses in --redis need --redis-mode sentinel or cluster.");
  }
  if (settings.redisCa !== undefined && !address.options.tls) {
    throw new StartError("--redis-ca needs a rediss:// address in --redis.");
  }
  const store = await openRedisStore(address, {
    ...{ mode, masterName, keyPrefix, waitReplicas, logger },
    sentinelCredentials: readCredentials(settings.redisSentinelAuth),
    ca: readAuthority(settings.redisCa),
  });
  logger.info(`Games are kept in Redis at ${address.label}.`);
  return store;
}

function readCredentials(text: string | undefined): Credentials | undefined {
  if (text === undefined) return undefined;
  if (text === "none") return {};
  const colon = text.indexOf(":");
  return {
    username: text.slice(0, Math.max(colon, 0)) || undefined,
    password: text.slice(colon + 1),
  };
}

function readAuthority(path: string | undefined): string | undefined {
  if (path === undefined) return undefined;
  try {
    const pem = readFileSync(path, "utf8");
    // TLS would ignore a file that holds no certificate, and then blame the server's.
    new X509Certificate(pem);
    return pem;
  } catch (error) {
    throw new StartError(
      `--redis-ca must be a certificate in a PEM file: ${(error as Error).message}`,
    );
  }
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
    replicationMs: 0,
    async close() {
      await store.close();
      await server.stop();
    },
  };
}
