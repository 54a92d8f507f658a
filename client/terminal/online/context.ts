/** What the commands of an online game work with. */
import type { Cell, Room, Ship } from "../../sdk/index.ts";

export interface Context {
  /** A rematch replaces it, between two lines. */
  room: Room;
  /** A script's shot waits for its turn; a person's is refused, since they have yet to see the board. */
  readonly isScript: boolean;
  /** Ships placed by hand and not yet sent. */
  draft: Ship[];
  /** The cells of a salvo that is not yet full. */
  aimed: Cell[];
  width(): number;
  print(...lines: string[]): void;
  quit(): void;
}

/** A line that cannot be carried out. The game goes on. */
export class InputError extends Error {}

export const WRONG_ARGUMENTS = "Wrong number of arguments.";
