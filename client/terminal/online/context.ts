/** What the commands of an online game work with. */
import type { Round } from "../../../shared/summary/match.ts";
import type { Cell, Room, Ship } from "../../sdk/index.ts";

export interface Context {
  /** A rematch replaces it, between two lines. */
  room: Room;
  /** Which round of its match the room's hunt is; null in a duel. */
  round: Round | null;
  /** A script's shot waits for its turn; a person's is refused, since they have yet to see the board. */
  readonly isScript: boolean;
  /** Ships placed by hand and not yet sent. */
  draft: Ship[];
  /** The cells of a salvo that is not yet full. */
  aimed: Cell[];
  /** Infinite, as is the height, where the output is not a terminal. */
  width(): number;
  height(): number;
  print(...lines: string[]): void;
  quit(): void;
}

/** Whether a person reads the output, and not a program that expects the boards unmarked. */
export function hasReader(context: Context): boolean {
  return !context.isScript || Number.isFinite(context.width());
}

/** A line that cannot be carried out. The game goes on. */
export class InputError extends Error {}

export const WRONG_ARGUMENTS = "Wrong number of arguments.";
