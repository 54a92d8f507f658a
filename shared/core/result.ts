/** Bad input is a value with a code, so that every layer can pass it on to the player. */
import type { RefusalCause } from "./refusal-cause.ts";

export type ErrorCode =
  | "bad-request"
  | "no-secret"
  | "no-such-room"
  | "room-full"
  | "not-seated"
  | "no-spectators"
  | "wrong-phase"
  | "not-your-turn"
  | "off-board"
  | "already-fired"
  | "bad-fleet"
  | "bad-file"
  | "bad-rules"
  | "not-allowed"
  | "not-signed-in"
  | "wrong-password"
  | "name-taken"
  | "not-found"
  | "too-large"
  | "rate-limited"
  | "unavailable";

/** The particulars of a refusal, for programs. */
export interface RefusalDetails {
  /** Tells apart the refusals that share a code. Later servers may add causes. */
  cause?: string;
  /** The line of a fleet file, from 1. */
  line?: number;
  cell?: { row: number; col: number };
  /** The index of the ship at fault, and of the ship that it runs into. */
  ship?: number;
  other?: number;
  /** The path of the command's field at fault, such as `cells.0.row`. */
  field?: string;
  /** The board's size, which a cell's name depends on. */
  size?: number;
  /** Whether ships may touch, for a fleet that does not fit. */
  touching?: boolean;
  /** The ship lengths that are needed, and the ones that were given. */
  lengths?: readonly number[];
  givenLengths?: readonly number[];
  /** The limit that was passed, or the number of cells that a turn needs. */
  limit?: number;
  /** How long to wait before the same command can succeed. */
  retryAfterMs?: number;
  /** What exactly is wrong with a fleet file. */
  problem?: { code: string };
}

export interface Refusal {
  code: ErrorCode;
  /** A sentence fit to show to a player. */
  message: string;
  details?: RefusalDetails;
}

export interface Refused {
  ok: false;
  error: Refusal;
}

export type Result<T> = { ok: true; value: T } | Refused;

const DEFAULT_MESSAGES: Record<ErrorCode, string> = {
  "bad-request": "The command is malformed.",
  "no-secret": "Only a connection with a secret of 16 to 128 characters can play.",
  "no-such-room": "There is no room with that code. It may be mistyped, or have expired.",
  "room-full": "Both seats in this room are taken.",
  "not-seated": "You have no seat in this room.",
  "no-spectators": "This room does not allow spectators.",
  "wrong-phase": "That cannot be done at this point of the game.",
  "not-your-turn": "It is not your turn.",
  "off-board": "That cell is not on the board.",
  "already-fired": "You have already fired at that cell.",
  "bad-fleet": "That fleet is not legal.",
  "bad-file": "That file does not hold a fleet.",
  "bad-rules": "Those rules are not playable.",
  "not-allowed": "That is not allowed in this room.",
  "not-signed-in": "That needs an account. Sign in first.",
  "wrong-password": "The name or the password is wrong.",
  "name-taken": "That name, or one that looks like it, is taken.",
  "not-found": "There is no such thing.",
  "too-large": "That is too large.",
  "rate-limited": "Too many requests. Wait a moment and try again.",
  unavailable: "The server cannot reach this game just now. Try again in a moment.",
};

export function accept<T>(value: T): Result<T> {
  return { ok: true, value };
}

export function refuse(
  code: ErrorCode,
  message: string = DEFAULT_MESSAGES[code],
  details?: RefusalDetails & { cause?: RefusalCause },
): Refused {
  return { ok: false, error: details ? { code, message, details } : { code, message } };
}
