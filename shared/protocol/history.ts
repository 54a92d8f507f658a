/** What the routes for profiles, history and ratings give. A time is in milliseconds since 1970. */
import type { DuelPreset, Preset, Rules } from "../game/rules.ts";
import type { Seat } from "../game/seat.ts";
import type { AccountKind, BotLevel, EndReason, View } from "./view.ts";

export interface PlayerRating {
  rating: number;
  deviation: number;
  games: number;
  /** Too few recent games have been played for the rating to be trusted. */
  provisional: boolean;
}

export interface Score {
  games: number;
  wins: number;
  losses: number;
}

/** A hunt has no wins or losses. Its `fired` and `hits` are the hunter's. */
export interface Results extends Score {
  fired: number;
  hits: number;
}

/** For each cell of a 10 by 10 board, row by row, in how many games it was chosen. */
export interface Habits {
  hiding: number[];
  /** Among a game's first five shots. */
  firstShots: number[];
}

/** For anyone but its owner, all but the ratings count only the games that were listed. */
export interface Profile {
  name: string;
  bot: boolean;
  createdAt: number;
  online: boolean;
  /** Whether the asker follows this player. */
  followed: boolean;
  ratings: Record<DuelPreset, PlayerRating>;
  results: Partial<Record<Preset | "custom", Results>>;
  /** The fewest shots with which they have sunk the classic fleet in a hunt. */
  bestHunt: { shots: number; room: string } | null;
  /** The accounts that they have played most, and their score against each. */
  opponents: (Score & { name: string; bot: boolean })[];
  /** Null for anyone but the owner. */
  habits: Habits | null;
}

export interface RatingPoint {
  at: number;
  rating: number;
  deviation: number;
}

export interface RatingChange {
  before: number;
  after: number;
  provisional: boolean;
}

export interface ArchivedSeat {
  /** Null for a guest who typed none, the computer, and an erased account. */
  name: string | null;
  account: AccountKind | null;
  bot: BotLevel | null;
  fired: number;
  hits: number;
  rating: RatingChange | null;
}

export interface ArchivedGame {
  room: string;
  rules: Rules;
  listed: boolean;
  /** Whether it changed the ratings. */
  rated: boolean;
  winner: Seat | null;
  reason: EndReason;
  endedAt: number;
  /** The seat of the player whose history this is. */
  seat: Seat;
  seats: [ArchivedSeat, ArchivedSeat];
}

export interface HistoryPage {
  games: ArchivedGame[];
  /** The `after` of the next page; null on the last. */
  next: string | null;
}

/**
 * A game that is not archived yet, as a view without its ships, shots and chat. One in which `you`
 * is null is a challenge that waits for your answer.
 */
export interface OpenGame extends View {
  /** The name of the account that your own challenge waits for. */
  challenged?: string;
}

export interface LeaderboardEntry extends PlayerRating {
  name: string;
  bot: boolean;
}
