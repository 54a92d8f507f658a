/** What one viewer knows of a room. */
import type { Cell } from "../game/cell.ts";
import type { ShotResult } from "../game/board.ts";
import type { Rules } from "../game/rules.ts";
import type { Seat } from "../game/seat.ts";
import type { Ship, SunkShip } from "../game/ship.ts";

export type Phase = "placing" | "firing" | "ended";

/** Later servers may add reasons. */
export type EndReason = "sunk" | "resigned" | "timeout" | "aborted" | "abandoned";

/**
 * Why a game was aborted: before firing, a player resigned, the placing clock ran out, or a player
 * claimed it from one who had left; a challenge was declined; a failover of the store undid its ending;
 * or a moderator closed the room.
 */
export type AbortCause = "resigned" | "timeout" | "abandoned" | "declined" | "failover" | "closed";

/** How a room came about. Later servers may add origins. */
export type Origin = "invitation" | "quick-match" | "rematch" | "tournament";

export const BOT_LEVELS = ["easy", "medium", "expert"] as const;
export type BotLevel = (typeof BOT_LEVELS)[number];

/** An account is a person's, or is marked as a program's. */
export type AccountKind = "person" | "bot";

export interface Shot extends Cell {
  seq: number;
  result: ShotResult;
  /** The clock fired it. */
  auto: boolean;
}

export interface Stats {
  fired: number;
  /** Includes the shots that sank a ship. */
  hits: number;
  misses: number;
  sunk: number;
}

export interface ChatLine {
  seq: number;
  at: number;
  seat: Seat;
  text: string;
}

export interface SeatView {
  name: string | null;
  bot: BotLevel | null;
  /** Set if `name` is an account's. A guest may type any name. */
  account: AccountKind | null;
  online: boolean;
  /** From when this seat may `claim` the game; null unless it waits for an offline opponent. */
  claimAt: number | null;
  /** The lengths of this seat's ships, longest first; null until it has placed. */
  lengths: number[] | null;
  commitment: string | null;
  /** Null for everyone but the owner until the game has ended. */
  ships: Ship[] | null;
  salt: string | null;
  /** What this seat has fired, in order. */
  shots: Shot[];
  /** The opponent's ships that this seat has sunk. */
  sunk: SunkShip[];
  stats: Stats;
  /** Turns in a row that the clock has fired for this seat. */
  missedTurns: number;
  peeked: boolean;
  wantsRematch: boolean;
}

export interface View {
  room: string;
  seq: number;
  /** The server's time when it built the view. */
  now: number;
  rules: Rules;
  listed: boolean;
  watchable: boolean;
  origin: Origin;
  /** The seat of an invitation's creator; null in any other room. */
  host: Seat | null;
  /** Whether the clock starts only when both players are online. */
  waitForBoth: boolean;
  rated: boolean;
  /** Whether the second seat is kept for one account. */
  challenge: boolean;
  /** The room's log has expired, and this is from the archive. The room takes no more commands. */
  archived: boolean;
  /** The server may have no chat even so. */
  allowsChat: boolean;
  /** The code of the tournament that the game is part of. A tournament's hunt is a race's. */
  tournament: string | null;
  /** The race goes on, so even the end of this hunt does not reveal the fleet. */
  sealed: boolean;
  phase: Phase;
  /** The viewer's seat; null for a spectator. */
  you: Seat | null;
  turn: Seat | null;
  shotsDue: number;
  deadline: number | null;
  winner: Seat | null;
  reason: EndReason | null;
  abortCause: AbortCause | null;
  /** Only in a tournament's game that a seat has resigned or left before firing. */
  forfeitedBy?: Seat;
  /** The rooms before and after this one in a chain of rematches. */
  previous: string | null;
  next: string | null;
  spectators: number;
  chat: ChatLine[];
  seats: [SeatView | null, SeatView | null];
}

export interface Presence {
  online: [boolean, boolean];
  /** Each seat's `claimAt`. */
  claimAt?: [number | null, number | null];
  spectators: number;
}
