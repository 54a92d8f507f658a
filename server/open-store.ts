/** Chooses the store: the Redis that was named, or memory, or else one in the data folder. */
import { X509Certificate } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Logger } from "pino";
import type { Database } from "./database/database.ts";
import { openLocalStore } from "./open-local-store.ts";
import type { Settings } from "./ops/settings.ts";
import { StartError } from "./ops/start-error.ts";
import { memoryStore } from "./store/memory.ts";
import { readRedisUrls, type Credentials } from "./store/redis/address.ts";
import { openRedisStore } from "./store/redis/store.ts";
import type { Store } from "./store/store.ts";

const SENTINEL_PORT = 26379;

/** Call it before anything is opened. */
export function checkStoreSettings({ redis, redisMode: mode, waitReplicas }: Settings): void {
  if (redis !== undefined && redis !== "memory") return;
  if (mode !== "single") {
    const what = mode === "cluster" ? "one of its nodes" : "a Sentinel";
    throw new StartError(`--redis-mode ${mode} needs the address of ${what} in --redis.`);
  }
  if (waitReplicas > 0)
    throw new StartError("--wait-replicas needs a Redis with replicas in --redis.");
}

export async function openStore(
  settings: Settings,
  logger: Logger,
  database?: Database,
): Promise<Store> {
  const { redis } = settings;
  if (redis === undefined) return openLocalStore(settings, logger, database);
  if (redis !== "memory") return openNamed(redis, settings, logger);
  logger.warn(
    "Games are kept in memory and end with this process. To keep them, set REDIS_URL to a Redis.",
  );
  return memoryStore();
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
