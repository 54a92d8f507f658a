/** What the public list shows of a room. */
import type { Rules } from "../game/rules.ts";
import type { Phase, SeatView } from "./view.ts";

export type ListedSeat = Pick<SeatView, "name" | "bot" | "account" | "stats">;

export interface Listing {
  room: string;
  rules: Rules;
  phase: Phase;
  rated: boolean;
  watchable: boolean;
  spectators: number;
  /** A null seat is free for anyone to take. */
  seats: [ListedSeat | null, ListedSeat | null];
}

export interface ListingPage {
  /** The newest first. */
  rooms: Listing[];
  /** The `after` that gives the next page; null on the last. */
  next: string | null;
}
