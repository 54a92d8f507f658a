/** What the reader of each format gives: ships with their lines, or a fault. */
import type { Cell } from "../game/cell.ts";
import type { FleetRules } from "../game/fleet.ts";
import { longestFirst, type Ship } from "../game/ship.ts";
import type { ReadingNote } from "./notes.ts";
import type { CellName, FileProblem } from "./problems.ts";

/** The board where neither the caller nor the file gives its size. */
export const USUAL_SIZE = 10;

export interface Line {
  /** From 1. */
  number: number;
  text: string;
  /** The line as a row of CSV, each cell trimmed. A line with no separator has one cell. */
  cells: string[];
}

export interface ListedShip extends Ship {
  line: number;
}

/** Ships as the file gives them, not yet held against the rules. */
export interface Reading {
  ships: ListedShip[];
  /** Names a cell as the file does. */
  nameCell: (cell: Cell) => CellName;
  /** The board's size, where the file shows it. */
  size?: number;
  notes: ReadingNote[];
}

export type Fleet = FleetRules["fleet"];

/** What the caller knows before the file is read. */
export interface Expected {
  size: number | undefined;
  fleet: Fleet;
  requireCount: boolean;
}

/** Whether no ship can be missing: these are the room's ships, or else the classic five. */
export function isWholeFleet(ships: { length: number }[], fleet: Fleet): boolean {
  const lengths = longestFirst(ships.map(({ length }) => length));
  return lengths.join() === longestFirst(fleet === "any" ? [5, 4, 3, 3, 2] : fleet).join();
}

/** Ends a reading from any depth. It leaves this folder only as a refusal. */
export class FileFault extends Error {
  readonly line: number | null;
  readonly problem: FileProblem;

  constructor(line: number | null, problem: FileProblem) {
    super(problem.code);
    this.line = line;
    this.problem = problem;
  }
}

/** A piece of the file, short enough for a message. */
export function excerpt(text: string): string {
  const shown = text
    .trim()
    .slice(0, 100)
    .replace(/[\s\p{Cc}\p{Cf}]/gu, " ")
    .trim();
  return shown.replace(/^(.{24}).+/u, "$1…");
}
