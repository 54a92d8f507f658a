/**
 * The rows of each table. A time is in milliseconds since 1970, and a flag is 0 or 1. A `player` is
 * the opaque id that seats hold, which for an account is the account's `id`.
 */

import type { ModerationTables } from "./moderation-tables.ts";
import type { EntrantRow, PairingRow, TournamentRow } from "./tournament-tables.ts";

export interface Tables extends ModerationTables {
  migrations: { version: number; appliedAt: number };
  /** Values that are made once and shared by all nodes. */
  settings: { name: string; value: string };
  jobs: JobRow;

  accounts: AccountRow;
  /** What each name looks like. No two accounts share a key. */
  lookAlikes: { key: string; account: string };
  credentials: CredentialRow;
  passkeys: PasskeyRow;
  /** What a browser has been given to sign. `account` is null for a sign-in. */
  passkeyChallenges: { challenge: string; account: string | null; expiresAt: number };
  follows: { follower: string; followed: string; createdAt: number };

  openSeats: OpenSeatRow;
  games: GameRow;
  gameSeats: GameSeatRow;
  ratings: RatingRow;
  results: ResultRow;
  scores: ScoreRow;
  /** JSON arrays that count, for each cell of a 10 by 10 board, ships there and first shots. */
  habits: { account: string; hiding: string; firstShots: string };

  tickets: TicketRow;
  /** The latest notice of each kind. `mark` names the occasion, which is announced once. */
  notices: { room: string; player: string; kind: string; mark: number; createdAt: number };
  pushSubscriptions: PushSubscriptionRow;

  tournaments: TournamentRow;
  entrants: EntrantRow;
  pairings: PairingRow;
}

/** A place in the queue of a rated quick match. */
export interface TicketRow {
  account: string;
  id: string;
  name: string;
  queue: string;
  rating: number;
  status: "waiting" | "withdrawn" | "matched";
  /** The two tickets as JSON, once it is matched. */
  pair: string | null;
  enteredAt: number;
  expiresAt: number;
}

export interface PushSubscriptionRow {
  /** A digest of the endpoint. One browser has a row for each of its players. */
  id: string;
  player: string;
  /** For an account, the sign-in that it ends with. */
  credential: string | null;
  /** The browser's `PushSubscription`, as JSON. */
  subscription: string;
  renewedAt: number;
}

export interface JobRow {
  kind: string;
  key: string;
  createdAt: number;
  dueAt: number;
  /** Until then, the node that has claimed it is left alone with it. */
  leasedUntil: number;
  /** It goes up with each claim and each scheduling, so that a run notices either. */
  revision: number;
  /** How many runs in a row have failed. */
  failures: number;
}

export interface AccountRow {
  id: string;
  name: string;
  /** The name without its case, by which it is looked up. */
  nameKey: string;
  bot: number;
  passwordHash: string;
  recoveryHash: string;
  createdAt: number;
}

/** A browser's sign-in, or a program's token. */
export interface CredentialRow {
  id: string;
  account: string;
  kind: "session" | "token";
  hash: string;
  label: string;
  createdAt: number;
  usedAt: number;
  /** Renewed for as long as a socket is open with it. */
  onlineUntil: number;
}

export interface PasskeyRow {
  id: string;
  account: string;
  publicKey: string;
  counter: number;
  label: string;
  createdAt: number;
  usedAt: number;
}

/** An account's place in a room that is not archived. It is written before the seat is taken. */
export interface OpenSeatRow {
  account: string;
  room: string;
  /** The seat is only kept for the account, which has been challenged. */
  isChallenge: number;
  isSlow: number;
  createdAt: number;
}

export interface GameRow {
  /** The room's code and its log's first tag, because a code can recur. */
  id: string;
  room: string;
  /** A preset's name, or `custom`. */
  preset: string;
  /** As JSON. */
  rules: string;
  rated: number;
  winner: number | null;
  reason: string;
  endedAt: number;
  /** The log's entries as a JSON array, without the names and chat, which the seats hold. */
  log: string;
  entryCount: number;
}

export interface GameSeatRow {
  game: string;
  seat: number;
  player: string;
  /** JSON of the name and the chat lines, so that erasing them is one write. */
  personal: string;
  /** The computer's level. */
  bot: string | null;
  fired: number;
  hits: number;
  /** These two repeat the game's, so that a page of history is one range of an index. */
  endedAt: number;
  listed: number;
  /** The rest is null unless the game was rated. `ratedNumber` counts the player's, from 1. */
  ratedPreset: string | null;
  ratedNumber: number | null;
  ratingBefore: number | null;
  ratingAfter: number | null;
  deviationAfter: number | null;
}

export interface RatingRow {
  account: string;
  preset: string;
  rating: number;
  deviation: number;
  volatility: number;
  games: number;
  playedAt: number;
  /** The leaderboard that it is on. Null while it is provisional, or its player is inactive. */
  board: "people" | "bots" | null;
}

/** Totals are kept twice: of all games for their owner, and of the listed ones for anybody. */
export type Audience = "owner" | "public";

export interface ResultRow {
  account: string;
  audience: Audience;
  preset: string;
  games: number;
  wins: number;
  losses: number;
  fired: number;
  hits: number;
  /** The fewest shots with which the player has sunk a whole fleet in a hunt, and where. */
  bestShots: number | null;
  bestRoom: string | null;
}

export interface ScoreRow {
  account: string;
  audience: Audience;
  opponent: string;
  games: number;
  wins: number;
  losses: number;
}
