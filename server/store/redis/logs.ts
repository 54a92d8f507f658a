/** The rooms' logs in Redis. With `--wait-replicas`, no call resolves before its result is replicated. */
import type { Cluster, Redis } from "ioredis";
import { tagOf, type Append, type Logs } from "../store.ts";
import { Batch } from "./batch.ts";
import type { RedisFeed } from "./feed.ts";
import type { Keys } from "./keys.ts";
import type { Check, Replication } from "./replication.ts";
import type { RedisWatchdog } from "./watchdog.ts";

export interface LogsOptions {
  keys: Keys;
  watchdog: RedisWatchdog;
  feed: RedisFeed;
  /** Null if no replica is waited for. */
  replication: Replication | null;
  mayCombineRooms: boolean;
}

export interface RedisLogs extends Logs {
  /** Appends to a log that expires at once, which needs all that a shot needs. */
  probe(): Promise<void>;
}

const PROBE = { after: null, entry: "probe_[]", ttlMs: 3000 };

export function redisLogs(redis: Redis | Cluster, options: LogsOptions): RedisLogs {
  const { keys, watchdog, feed, replication, mayCombineRooms } = options;
  const appends = new Batch<number>(
    (...call) => redis.append_(...call),
    watchdog,
    mayCombineRooms,
    () => feed.rooms,
  );
  const tails = new Batch<string>(
    (...call) => redis.tail_(...call),
    watchdog,
    mayCombineRooms,
    () => feed.rooms,
  );

  async function append(key: string, { after, entry, ttlMs }: Append): Promise<boolean> {
    const length = await appends.request(
      [key],
      [after ?? "", entry, ttlMs, feed.ownSubscribers(key)],
    );
    if (length === 0) return false;
    if (replication) await watchdog.call(replication.confirm(key, entryAt(key, length - 1, entry)));
    return true;
  }

  return {
    append: (room, appended) => append(keys.log(room), appended),
    async read(room, from, limit) {
      const key = keys.log(room);
      const entries = await watchdog.call(redis.lrange(key, from, limit ? from + limit - 1 : -1));
      if (!replication) return entries;
      // Finding nothing is confirmed too: a master that has been replaced knows of no new room.
      const last = entries.at(-1);
      const check = last === undefined ? null : entryAt(key, from + entries.length - 1, last);
      await watchdog.call(replication.confirm(key, check));
      return entries;
    },
    ...(!replication && { lastTag: (room) => tails.request([keys.log(room)], []) }),
    async reserveCode(name, proposed, ttlMs) {
      const key = keys.reservation(name);
      const code =
        (await watchdog.call(redis.set(key, proposed, "PX", ttlMs, "NX", "GET"))) ?? proposed;
      if (replication)
        await watchdog.call(replication.confirm(key, { command: ["get", key], prefix: code }));
      return code;
    },
    async probe() {
      await append(keys.probe(), PROBE);
    },
  };
}

function entryAt(key: string, index: number, entry: string): Check {
  return { command: ["lindex", key, index], prefix: tagOf(entry) };
}
