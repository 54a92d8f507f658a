/** What the lobby asks of the store. Listings and tickets are leases, so they die with their node. */

export interface Listings {
  /** Sets or renews a listing, or with null removes it. */
  put(position: string, listing: string | null, ttlMs: number): Promise<void>;
  /** The listings whose positions follow `after`, in the order of their positions. */
  page(after: string, count: number): Promise<[position: string, listing: string][]>;
}

export interface Ticket {
  id: string;
  player: string;
  name: string | null;
  /** Tickets are paired with those of the same queue. */
  queue: string;
  /** The players whom it must not be paired with. */
  avoids?: string[];
}

/** The state of a ticket. A match is the ticket that waited, and then the one that found it. */
export type TicketStatus = "waiting" | "withdrawn" | { match: [Ticket, Ticket] };

/**
 * - `enter` replaces the player's ticket, unless this very ticket has been matched.
 * - `renew` keeps the ticket, or puts it back if it has run out. It yields to a later one.
 * - `abandon` ends this ticket, and no other.
 * - `withdraw` ends whichever ticket the player has, and any that is renewed soon after. If it
 *   names a ticket by an id other than "", that ticket cannot enter afterwards either.
 */
export type TicketStep = "enter" | "renew" | "abandon" | "withdraw";

export interface Tickets {
  /**
   * Atomic: a ticket is paired at most once, and never with one of the same player. One that avoids
   * the waiting ticket, or is avoided by it, takes its place. Renewals then try every neighbour.
   */
  step(step: TicketStep, ticket: Ticket): Promise<TicketStatus>;
}

export const TICKET_MS = 3000;
/** A player who missed the news of a match can still ask for it while its placing clock runs. */
export const MATCH_MS = 120_000;
