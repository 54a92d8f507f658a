/** The leases in Redis: of presence in each room, and of the nodes themselves. */
import type { Cluster, Redis } from "ioredis";
import type { Leases, NodeLeases, NodePresence } from "../store.ts";
import { Batch } from "./batch.ts";
import type { RedisFeed } from "./feed.ts";
import type { Keys } from "./keys.ts";
import type { RedisWatchdog } from "./watchdog.ts";

export function redisLeases(
  redis: Redis | Cluster,
  options: {
    node: string;
    keys: Keys;
    watchdog: RedisWatchdog;
    mayCombineRooms: boolean;
    feed: RedisFeed;
  },
): { leases: Leases; nodes: NodeLeases } {
  const { node, keys, watchdog, mayCombineRooms, feed } = options;
  const exchanges = new Batch<string[]>(
    (...call) => redis.lease_(...call),
    watchdog,
    mayCombineRooms,
    () => feed.rooms,
  );
  const leases: Leases = {
    async exchange(room, lease) {
      const own = lease ? writePresence(lease.presence) : "";
      const args = [node, own, lease?.ttlMs ?? 0];
      return (await exchanges.request([keys.leases(room), keys.log(room)], args)).map(readPresence);
    },
  };
  const nodes: NodeLeases = {
    exchange: (text, ttlMs) =>
      exchanges.request([keys.nodes, keys.nodes], [node, text ?? "", ttlMs]),
  };
  return { leases, nodes };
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
