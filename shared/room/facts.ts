/**
 * What a room's log holds. A fact is an outcome with its secrets; an event is what a viewer may see
 * of it. Each fact after the opening becomes exactly one event.
 */
import type { ShotResult } from "../game/board.ts";
import type { Cell } from "../game/cell.ts";
import type { Rules } from "../game/rules.ts";
import type { Seat } from "../game/seat.ts";
import type { Ship } from "../game/ship.ts";
import type { BotLevel, EndReason, Origin } from "../protocol/view.ts";

/** What is settled once, when a room opens. */
export interface Opening {
  rules: Rules;
  origin: Origin;
  listed: boolean;
  watchable: boolean;
  previous: string | null;
  /** Opened by a load test, and so kept for minutes only. */
  disposable: boolean;
  /** The rest are absent unless they make a difference, because a room with one needs format 2. */
  waitForBoth?: true;
  rated?: true;
  /** The player for whom the free seat is kept. */
  challenge?: string;
  noChat?: true;
  /** The tournament's code. */
  tournament?: string;
  /** A race's hunt, whose end does not reveal the fleet. */
  sealed?: true;
}

export interface Occupant {
  /** Opaque. No view, event or error ever holds it. */
  player: string;
  name: string | null;
  bot: BotLevel | null;
}

/** Who acts next. In a timed room a new turn's clock starts at the time of its fact. */
export interface NextTurn {
  turn: Seat | null;
  shotsDue: number;
}

export interface ShotFact extends Cell, NextTurn {
  type: ShotResult;
  seat: Seat;
  auto: boolean;
}

export interface PlacedFact {
  type: "placed";
  seat: Seat;
  ships: Ship[];
  salt: string;
}

/** `forfeitedBy` is for a tournament's game that a seat has resigned or left before firing. */
export type EndedFact = { type: "ended"; winner: Seat | null; forfeitedBy?: Seat } & (
  | { reason: Exclude<EndReason, "abandoned">; isClaimed?: undefined; isDeclined?: undefined }
  | { reason: "abandoned" | "aborted"; isClaimed: true; isDeclined?: undefined }
  | { reason: "aborted"; isClaimed?: undefined; isDeclined: true }
);

export type Fact =
  | ({ type: "joined"; seat: Seat } & Occupant)
  | PlacedFact
  | ({ type: "turn" } & NextTurn)
  | ShotFact
  | EndedFact
  /** `isBlocked` if the opponent has blocked its writer, and so is not shown it. */
  | { type: "chat"; seat: Seat; text: string; isBlocked?: true }
  | { type: "closed" | "reopened" }
  | { type: "peeked"; seat: Seat }
  | { type: "revealed" }
  | { type: "rematch"; seat: Seat; next: string | null }
  | { type: "withdrawn"; seat: Seat }
  | { type: "unseated"; seat: Seat }
  | { type: "reseated"; seat: Seat; player: string; name: string | null };

export function isShotFact(fact: Fact): fact is ShotFact {
  return fact.type === "miss" || fact.type === "hit" || fact.type === "sunk";
}
