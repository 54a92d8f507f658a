/** The lobby of the Redis store. */
import type { Cluster, Redis } from "ioredis";
import {
  MATCH_MS,
  TICKET_MS,
  type Listings,
  type Ticket,
  type Tickets,
  type TicketStatus,
  type TicketStep,
} from "../lobby.ts";
import { StoreError } from "../store.ts";
import type { Keys } from "./keys.ts";
import type { RedisWatchdog } from "./watchdog.ts";

const MAX_GUESSES = 20;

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
  /** By queue, the record that this node last sent: in a burst, it is the one that waits. */
  const lastSent = new Map<string, string>();
  /** By player. A step may take several calls, and the player's next must not overtake it. */
  const running = new Map<string, Promise<unknown>>();

  async function run(step: TicketStep, ticket: Ticket): Promise<TicketStatus> {
    const [own, queue] = [keys.ticket(ticket.player), keys.queue(ticket.queue)];
    const text = JSON.stringify(ticket, ["id", "player", "avoids", "name", "queue"]);
    const args = [step, ticket.id, text, TICKET_MS, MATCH_MS];
    for (let guess = 0, waiter = own; guess < MAX_GUESSES; guess++) {
      const call = redis.ticket_(own, queue, waiter, lastSent.get(queue) ?? own, ...args);
      lastSent.set(queue, own);
      const status = await watchdog.call(call);
      if (status === "waiting" || status === "withdrawn") return status;
      if (!status.startsWith("?")) return { match: JSON.parse(status) as [Ticket, Ticket] };
      waiter = status.slice(1);
    }
    throw new StoreError("The queue kept changing.");
  }

  return {
    step(step, ticket) {
      const { player } = ticket;
      const next = (): Promise<TicketStatus> => run(step, ticket);
      const status = running.get(player)?.then(next) ?? next();
      const settled = status
        .catch(() => undefined)
        .finally(() => {
          if (running.get(player) === settled) running.delete(player);
        });
      running.set(player, settled);
      return status;
    },
  };
}
