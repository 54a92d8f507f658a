/** The lobby of the Redis store. */
import type { Cluster, Redis } from "ioredis";
import { MATCH_MS, TICKET_MS, type Listings, type Ticket, type Tickets } from "../lobby.ts";
import type { Keys } from "./keys.ts";
import type { RedisWatchdog } from "./watchdog.ts";

export function redisListings(
  redis: Redis | Cluster,
  keys: Keys,
  watchdog: RedisWatchdog,
): Listings {
  return {
    async put(position, listing, ttlMs) {
      await watchdog.call(redis.listing_(...keys.listings, "put", position, ttlMs, listing ?? ""));
    },
    page: (after, count) =>
      watchdog.call(redis.listing_(...keys.listings, "page", after, count, "")),
  };
}

export function redisTickets(redis: Redis | Cluster, keys: Keys, watchdog: RedisWatchdog): Tickets {
  return {
    async step(step, ticket) {
      const where = [keys.ticket(ticket.player), keys.queue(ticket.queue)] as const;
      const status = await watchdog.call(
        redis.ticket_(...where, step, ticket.id, JSON.stringify(ticket), TICKET_MS, MATCH_MS),
      );
      if (status === "waiting" || status === "withdrawn") return status;
      return { match: JSON.parse(status) as [Ticket, Ticket] };
    },
  };
}
