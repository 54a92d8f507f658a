/** Bad input is a value with a code, so that every layer can pass it on to the player. */
import { DEFAULT_MESSAGES } from "./default-messages.ts";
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
  | "banned"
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
  /** The moderator's, for a ban or a mute, which lasts `until` that time, or with null for good. */
  reason?: string;
  until?: number | null;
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
