/** The lobby of the memory store. */
import { ExpiringMap } from "./expiring-map.ts";
import { MATCH_MS, TICKET_MS } from "./lobby.ts";
import type { Listings, TicketStatus, Ticket, Tickets, TicketStep } from "./lobby.ts";

export function memoryListings(): Listings {
  const listed = new ExpiringMap<string>();
  return {
    put(position, listing, ttlMs) {
      if (listing === null) listed.delete(position);
      else listed.set(position, listing, ttlMs);
      return Promise.resolve();
    },
    page(after, count) {
      const later = listed.entries().filter(([position]) => position > after);
      return Promise.resolve(later.sort(([a], [b]) => (a < b ? -1 : 1)).slice(0, count));
    },
  };
}

export function memoryTickets(): Tickets {
  const players = new ExpiringMap<{ ticket: Ticket; status: TicketStatus }>();
  /** Pairing is immediate, so a queue needs to know of only one waiting player. */
  const waiters = new Map<string, string>();

  function take(step: TicketStep, ticket: Ticket): TicketStatus {
    const own = players.get(ticket.player);
    const isCurrent = own?.ticket.id === ticket.id;
    if (typeof own?.status === "object" && (isCurrent || step !== "enter")) return own.status;
    if (own?.status === "withdrawn" && isCurrent && ticket.id !== "") return own.status;
    if (step === "withdraw") {
      const ttlMs = ticket.id === "" ? TICKET_MS : MATCH_MS;
      players.set(ticket.player, { ticket, status: "withdrawn" }, ttlMs);
    } else if (step === "abandon") {
      if (isCurrent) players.delete(ticket.player);
    } else {
      return step === "renew" && own && !isCurrent ? own.status : pairOrWait(ticket);
    }
    return "withdrawn";
  }

  function pairOrWait(ticket: Ticket): TicketStatus {
    const waiter = waiters.get(ticket.queue);
    const other =
      waiter === undefined || waiter === ticket.player ? undefined : players.get(waiter);
    if (other?.status !== "waiting" || !mayPair(other.ticket, ticket)) {
      waiters.set(ticket.queue, ticket.player);
      players.set(ticket.player, { ticket, status: "waiting" }, TICKET_MS);
      return "waiting";
    }
    const status: TicketStatus = { match: [other.ticket, ticket] };
    waiters.delete(ticket.queue);
    for (const each of status.match) players.set(each.player, { ticket: each, status }, MATCH_MS);
    return status;
  }

  return { step: (step, ticket) => Promise.resolve(take(step, ticket)) };
}

function mayPair(a: Ticket, b: Ticket): boolean {
  return a.queue === b.queue && !a.avoids?.includes(b.player) && !b.avoids?.includes(a.player);
}
