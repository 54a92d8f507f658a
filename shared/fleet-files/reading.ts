/** What the reader of each format gives: ships with their lines, or a fault. */
import { columnLetter, type Cell } from "../game/cell.ts";
import type { FleetRules } from "../game/fleet.ts";
import { longestFirst, type Ship } from "../game/ship.ts";
import type { ReadingNote } from "./notes.ts";
import type { CellName, Counted, FileProblem, TextCode } from "./problems.ts";

/** The board where neither the caller nor the file gives its size. */
export const USUAL_SIZE = 10;

export type Fleet = FleetRules["fleet"];
export type ListedShip = Ship & { line: number };
/** What the file calls its first row and its first column: A, 0 or 1. */
export type Origin = Record<keyof Cell, string>;

/** Ships as the file gives them, not yet held against the rules. */
export interface Reading {
  ships: ListedShip[];
  origin: Origin;
  /** The board's size, where the file shows it. */
  size?: number;
  notes: ReadingNote[];
}

/** The label that is `offset` places after the first. After Z comes AA, as in a spreadsheet. */
export function labelAfter(first: string, offset: number): string {
  if (first !== "A") return String(Number(first) + offset);
  return columnLetter(Math.floor(offset / 26) - 1) + columnLetter(offset % 26);
}

export function nameCell(cell: Cell, origin: Origin): CellName {
  const [row, col] = [labelAfter(origin.row, cell.row), labelAfter(origin.col, cell.col)];
  if ((origin.row === "A") === (origin.col === "A")) return { form: "row-column", row, col };
  return { form: "name", name: origin.col === "A" ? col + row : row + col };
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
    this.problem = "text" in problem ? { ...problem, text: excerpt(problem.text) } : problem;
  }
}

/** A fault whose message needs no more than the text at fault. */
export function faultAt(at: { line: number; text?: string }, code: TextCode): FileFault {
  return new FileFault(at.line, { code, text: at.text ?? "" });
}

export function tooMany(line: number | null, max: number, of: Counted): FileFault {
  return new FileFault(line, { code: "too-many", max, of });
}

/** A piece of the file, short enough for a message. */
export function excerpt(text: string): string {
  const start = text.trim().slice(0, 100);
  return start.replace(/[\s\p{Cc}\p{Cf}]/gu, " ").replace(/^(.{24}).+/u, "$1…");
}
