/** The presence leases in Redis. */
import type { Cluster, Redis } from "ioredis";
import type { Leases, NodePresence } from "../store.ts";
import { Batch } from "./batch.ts";
import type { Keys } from "./keys.ts";
import type { RedisWatchdog } from "./watchdog.ts";

export function redisLeases(
  redis: Redis | Cluster,
  options: { node: string; keys: Keys; watchdog: RedisWatchdog; mayCombineRooms: boolean },
): Leases {
  const { node, keys, watchdog, mayCombineRooms } = options;
  const exchanges = new Batch<string[]>(
    (...call) => redis.lease_(...call),
    watchdog,
    mayCombineRooms,
  );
  return {
    async exchange(room, lease) {
      const own = lease ? writePresence(lease.presence) : "";
      const args = [node, own, lease?.ttlMs ?? 0];
      return (await exchanges.request([keys.leases(room), keys.log(room)], args)).map(readPresence);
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
