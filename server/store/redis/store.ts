/** The store in Redis, or in a Redis Cluster. */
import { randomBytes } from "node:crypto";
import type { Logger } from "pino";
import type { Leases, Logs, NodePresence, Store } from "../store.ts";
import type { RedisAddress } from "./address.ts";
import { Batch } from "./batch.ts";
import { connectClients, disconnectClients, type RedisMode } from "./clients.ts";
import { RedisFeed } from "./feed.ts";
import { inspect } from "./inspection.ts";
import { keysUnder } from "./keys.ts";
import { RedisWatchdog } from "./watchdog.ts";
import { redisListings, redisTickets } from "./lobby.ts";
import { defineScripts } from "./scripts.ts";

export interface RedisStoreOptions {
  mode: RedisMode;
  keyPrefix: string;
  logger: Logger;
  /** Called each time that the connection is lost or cannot be made again. */
  onLoss?: () => void;
}

export async function openRedisStore(
  address: RedisAddress,
  { mode, keyPrefix, logger, onLoss }: RedisStoreOptions,
): Promise<Store> {
  const clients = await connectClients(address, mode);
  const { commands: redis, subscriber } = clients;
  const warnings = await inspect(redis, address.label).catch((error: unknown) => {
    disconnectClients(clients);
    throw error;
  });
  for (const warning of warnings) logger.warn(warning);

  defineScripts(redis);
  const node = randomBytes(9).toString("base64url");
  const keys = keysUnder(keyPrefix);
  const watchdog = new RedisWatchdog(logger);
  const feed = new RedisFeed(subscriber, keys, node);
  redis.on("reconnecting", () => {
    watchdog.markOutage("The connection was lost.");
    onLoss?.();
  });

  const appends = new Batch<0 | 1>(
    (...call) => redis.append_(...call),
    watchdog,
    mode === "single",
  );
  const exchanges = new Batch<string[]>(
    (...call) => redis.lease_(...call),
    watchdog,
    mode === "single",
  );

  const logs: Logs = {
    async append(room, { after, entry, ttlMs }) {
      const log = keys.log(room);
      const subscribed = feed.isSubscribed(log) ? 1 : 0;
      return (await appends.request([log], [after ?? "", entry, ttlMs, subscribed])) === 1;
    },
    read: (room, from) => watchdog.call(redis.lrange(keys.log(room), from, -1)),
    async reserveCode(key, proposed, ttlMs) {
      const reserve = redis.set(keys.reservation(key), proposed, "PX", ttlMs, "NX", "GET");
      return (await watchdog.call(reserve)) ?? proposed;
    },
  };

  const leases: Leases = {
    async exchange(room, lease) {
      const own = lease ? writePresence(lease.presence) : "";
      const args = [node, own, lease?.ttlMs ?? 0];
      return (await exchanges.request([keys.leases(room), keys.log(room)], args)).map(readPresence);
    },
  };

  return {
    logs,
    leases,
    feed,
    listings: redisListings(redis, keys, watchdog),
    tickets: redisTickets(redis, keys, watchdog),
    lastOutageAt: () => watchdog.lastOutageAt,
    async ping() {
      await watchdog.call(redis.ping());
    },
    close() {
      feed.close();
      disconnectClients(clients);
      return Promise.resolve();
    },
  };
}

/** One digit for each seat, the number of spectators, and any departures, which release 1 ignores. */
function writePresence({ online, spectators, leftAt }: NodePresence): string {
  return `${Number(online[0])}${Number(online[1])}${[spectators, ...(leftAt ?? [])].join()}`;
}

function readPresence(text: string): NodePresence {
  const online: [boolean, boolean] = [text.startsWith("1"), text.charAt(1) === "1"];
  const [spectators = 0, first, second] = text
    .slice(2)
    .split(",")
    .map((part) => parseInt(part) || 0);
  if (first === undefined || second === undefined) return { online, spectators };
  return { online, spectators, leftAt: [first, second] };
}
