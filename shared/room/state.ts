/** The whole state of a room, secrets included. It leaves only through `disclose.ts`. */
import type { Board } from "../game/board.ts";
import { SEATS, type Seat } from "../game/seat.ts";
import type { SunkShip } from "../game/ship.ts";
import type { AbortCause, ChatLine, EndReason, Phase } from "../protocol/view.ts";
import type { Occupant, Opening } from "./facts.ts";
import type { PackedShot } from "./packed-shot.ts";

export interface HiddenFleet {
  board: Board;
  lengths: number[];
  salt: string;
  commitment: string;
}

export interface SeatState extends Occupant {
  fleet: HiddenFleet | null;
  shots: PackedShot[];
  sunk: SunkShip[];
  /** Turns in a row that the clock has fired. */
  missedTurns: number;
  peeked: boolean;
  wantsRematch: boolean;
  /** How many offers of a rematch it has taken back. */
  withdrawals: number;
  /** When the move that it owes, or last owed, became due. A turn that the clock fired stays owed. */
  awaitedSince: number;
}

export interface RoomState extends Opening {
  code: string;
  seq: number;
  /** The seat of an invitation's creator. */
  host: Seat | null;
  /** The players who were unseated, and may not take the seat again. */
  unseated: string[];
  /** The guests whose seats are now their accounts'. Their clients must not take the other seat. */
  signedUp: string[];
  phase: Phase;
  turn: Seat | null;
  shotsDue: number;
  /** The time of the last shot, or of the `turn` fact if that came later. */
  turnStartedAt: number;
  /** When the running clock started, and when it runs out. */
  clock: { startedAt: number; deadline: number } | null;
  lastShotSeq: number;
  endedAt: number | null;
  winner: Seat | null;
  reason: EndReason | null;
  abortCause: AbortCause | null;
  forfeitedBy: Seat | null;
  next: string | null;
  chat: (ChatLine & { isBlocked?: true })[];
  /** By a moderator. */
  isClosed: boolean;
  seats: [SeatState | null, SeatState | null];
}

export function emptyRoom(code: string, opening: Opening): RoomState {
  return {
    code,
    rules: opening.rules,
    origin: opening.origin,
    listed: opening.listed,
    watchable: opening.watchable,
    previous: opening.previous,
    disposable: opening.disposable,
    waitForBoth: opening.waitForBoth,
    rated: opening.rated,
    challenge: opening.challenge,
    noChat: opening.noChat,
    tournament: opening.tournament,
    sealed: opening.sealed,
    seq: 0,
    host: null,
    unseated: [],
    signedUp: [],
    phase: "placing",
    turn: null,
    shotsDue: 0,
    turnStartedAt: 0,
    clock: null,
    lastShotSeq: 0,
    endedAt: null,
    winner: null,
    reason: null,
    abortCause: null,
    forfeitedBy: null,
    next: null,
    chat: [],
    isClosed: false,
    seats: [null, null],
  };
}

export function seatOf(room: RoomState, player: string): Seat | null {
  return SEATS.find((seat) => room.seats[seat]?.player === player) ?? null;
}

/** For a seat that the caller knows to be taken. In an undamaged log this never throws. */
export function occupantOf(room: RoomState, seat: Seat): SeatState {
  const occupant = room.seats[seat];
  if (!occupant) throw new Error(`Seat ${seat} is empty.`);
  return occupant;
}

/** For a seat that the caller knows to have placed. In an undamaged log this never throws. */
export function fleetOf(room: RoomState, seat: Seat): HiddenFleet {
  const { fleet } = occupantOf(room, seat);
  if (!fleet) throw new Error(`Seat ${seat} has no fleet.`);
  return fleet;
}

/** Whether the game was played to an end, which makes both fleets public unless a race goes on. */
export function fleetsAreRevealed(room: RoomState): boolean {
  return room.phase === "ended" && room.reason !== "aborted" && !room.sealed;
}

/** Whether firing has ever begun. */
export function hasBegun(room: RoomState): boolean {
  return room.phase === "firing" || room.lastShotSeq > 0 || fleetsAreRevealed(room);
}
