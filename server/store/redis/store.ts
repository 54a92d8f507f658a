/** The store in one Redis, behind Sentinel, or in a Redis Cluster. */
import { randomBytes } from "node:crypto";
import type { Logger } from "pino";
import { REPLICATION_MS, type Store } from "../store.ts";
import type { RedisAddress } from "./address.ts";
import { connectClients, disconnectClients, type ClientOptions } from "./clients.ts";
import { RedisFeed } from "./feed.ts";
import { redisHints } from "./hints.ts";
import { inspect } from "./inspection.ts";
import { keysUnder } from "./keys.ts";
import { redisLeases } from "./leases.ts";
import { redisListings, redisTickets } from "./lobby.ts";
import { redisLogs } from "./logs.ts";
import { choosePubSub } from "./pub-sub.ts";
import { Replication } from "./replication.ts";
import { defineScripts } from "./scripts.ts";
import { watchSkew } from "./skew.ts";
import { RedisWatchdog } from "./watchdog.ts";

export interface RedisStoreOptions extends ClientOptions {
  keyPrefix: string;
  logger: Logger;
  waitReplicas?: number;
  /** Called each time that the connection is lost or cannot be made again. */
  onLoss?: () => void;
}

export async function openRedisStore(
  address: RedisAddress,
  options: RedisStoreOptions,
): Promise<Store> {
  const { mode, keyPrefix, logger, waitReplicas = 0, onLoss } = options;
  const clients = await connectClients(address, options);
  const { commands: redis, subscriber } = clients;
  const warnings = await inspect(redis, address.label, waitReplicas).catch((error: unknown) => {
    disconnectClients(clients);
    throw error;
  });
  const keys = keysUnder(keyPrefix);
  const { pubSub, warning } = await choosePubSub(clients, keyPrefix);
  for (const each of warning ? [...warnings, warning] : warnings) logger.warn(each);

  defineScripts(redis, pubSub);
  const node = randomBytes(9).toString("base64url");
  const watchdog = new RedisWatchdog(logger);
  const replication = waitReplicas > 0 ? new Replication(redis, keys, waitReplicas) : null;
  const feed = new RedisFeed(subscriber, { keys, node, pubSub, awaitsReplicas: waitReplicas > 0 });
  redis.on("reconnecting", () => {
    watchdog.markOutage("The connection was lost.");
    onLoss?.();
  });

  const mayCombineRooms = mode !== "cluster";
  const logs = redisLogs(redis, { keys, watchdog, feed, replication, mayCombineRooms });
  const stopWatchingSkew = watchSkew(redis, logger);
  let probing: Promise<void> | null = null;
  return {
    logs,
    ...redisLeases(redis, { node, keys, watchdog, mayCombineRooms, feed }),
    feed,
    hints: redisHints(clients, { keys, pubSub, feed }),
    listings: redisListings(redis, keys, watchdog),
    tickets: redisTickets(redis, keys, watchdog),
    replicationMs: REPLICATION_MS,
    lastOutageAt: () => watchdog.lastOutageAt,
    // Anyone can ask for /readyz, so those who ask together share a probe.
    checkReady: () => (probing ??= logs.probe().finally(() => (probing = null))),
    close() {
      stopWatchingSkew();
      feed.close();
      replication?.close();
      disconnectClients(clients);
      return Promise.resolve();
    },
  };
}
