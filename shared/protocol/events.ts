/**
 * The events of a room. On the wire `type` is the socket.io event's name and the other fields are
 * its one argument.
 */
import type { Cell } from "../game/cell.ts";
import type { Rules } from "../game/rules.ts";
import type { Seat } from "../game/seat.ts";
import type { Ship, SunkShip } from "../game/ship.ts";
import type { AbortCause, AccountKind, BotLevel, EndReason } from "./view.ts";

interface TurnFields {
  turn: Seat | null;
  shotsDue: number;
  deadline: number | null;
}

interface ShotFields extends Cell, TurnFields {
  /** Who fired. */
  seat: Seat;
  auto: boolean;
}

export interface RevealedFleet {
  ships: Ship[];
  salt: string;
}

export type RoomEvent = { room: string; seq: number; at: number } & (
  | { type: "joined"; seat: Seat; name: string | null; bot: BotLevel | null; account?: AccountKind }
  | { type: "placed"; seat: Seat; lengths: number[]; commitment: string; ships?: Ship[] }
  | ({ type: "turn" } & TurnFields)
  | ({ type: "miss" | "hit" } & ShotFields)
  | ({ type: "sunk"; ship: SunkShip } & ShotFields)
  | {
      type: "ended";
      winner: Seat | null;
      reason: EndReason;
      /** Only with the reason `aborted`. */
      abortCause?: AbortCause;
      /** As in the view. */
      forfeitedBy?: Seat;
      fleets: [RevealedFleet | null, RevealedFleet | null];
    }
  | { type: "chat"; seat: Seat; text: string }
  | { type: "peeked"; seat: Seat }
  | { type: "rematch"; seat: Seat; next: string | null }
  | { type: "withdrawn"; seat: Seat }
  /** A race is over: the fleet that `ended` kept back. The room can now be watched. */
  | { type: "revealed"; fleets: [RevealedFleet | null, RevealedFleet | null] }
  | { type: "unseated"; seat: Seat }
  /** By a moderator. Nobody can follow a room that is closed. */
  | { type: "closed" | "reopened" }
  /** The seat's guest has signed in. Without `account`, its account was erased, and its chat too. */
  | { type: "reseated"; seat: Seat; name: string | null; account?: AccountKind }
);

export type ShotEvent = Extract<RoomEvent, { auto: boolean }>;

export function isShotEvent(event: RoomEvent): event is ShotEvent {
  return event.type === "miss" || event.type === "hit" || event.type === "sunk";
}

/** An ended game, whole, as a spectator saw it. */
export interface GameRecord {
  format: number;
  room: string;
  rules: Rules;
  events: RoomEvent[];
}
