/** Everything that can be wrong with a fleet file, as codes with values, and in English. */
import type { RefusalCause } from "../core/refusal-cause.ts";
import type { Refusal } from "../core/result.ts";
import { listLengths } from "../game/fleet.ts";

/** A cell as the file writes it: "B3", or a row and a column with the file's own labels. */
export type CellName =
  { form: "name"; name: string } | { form: "row-column" | "column-row"; row: string; col: string };

export type NumberField = "row" | "col" | "length" | "count";

/** The grid's cells that have the mark `mark` and start at `cell`. */
interface MarkedCells {
  mark: string;
  cell: CellName;
}

/**
 * A problem, with the values that a sentence about it needs. `text` is a short excerpt of the file,
 * without quotation marks. The line at fault is in the refusal's `details.line`.
 */
export type FileProblem =
  // The file as a whole
  | { code: "file-too-large" | "workbook-too-large"; maxKiB: number }
  | { code: "too-many-lines"; maxLines: number }
  | { code: "not-text" | "empty-file" | "no-ships" | "unknown-format" }
  // Fields of any format. `directions` names the spellings to suggest.
  | { code: "not-a-number"; field: NumberField; text: string }
  | { code: "bad-direction"; directions: "compass" | "named"; text: string }
  // Ship lists. A count is text, because a file's number may be too large for JSON.
  | { code: "count-missing" | "count-too-small" | "header-needed" | "incomplete-ship" }
  | { code: "count-mismatch"; count: string; ships: number }
  // One ship of a list, a table or JSON
  | { code: "not-a-ship" | "no-heading" | "bad-cell" | "unknown-ship-name"; text: string }
  | { code: "no-place" | "no-direction" | "no-length" | "mixed-places" | "bare-numbers" }
  | { code: "cells-not-a-ship" | "direction-contradicts-cells" }
  | { code: "two-lengths" | "length-contradicts-name"; length: number; text: string }
  | { code: "destroyer-length"; has: "both" | "neither"; needed: number[] | null }
  // JSON
  | { code: "json-too-deep" | "json-ends-early" }
  | { code: "json-syntax" | "json-duplicate-key"; text: string }
  // A grid's rows and columns
  | { code: "grid-too-large"; maxSize: number }
  | { code: "bad-grid-cell" | "not-a-row"; text: string }
  | { code: "two-waters"; text: string; mark: string }
  | { code: "bad-row-label"; expected: string; text: string }
  | { code: "labels-below-row"; otherLine: number }
  | { code: "row-too-long"; columns: number }
  | { code: "unclear-columns" | "unclear-margin" | "unclear-blank-line" }
  | { code: "unclear-rows"; lines: number; columns: number }
  // A grid's marks
  | ({ code: "marks-not-straight" | "marks-too-dense" } & MarkedCells)
  | ({ code: "marks-split-two-ways" | "marks-one-ship-or-two" } & MarkedCells)
  | ({ code: "marks-wrong-length"; length: number } & MarkedCells)
  // The rules. `ship` and `other` count from 1, and tell apart ships that share a line.
  | { code: "bad-length"; min: number; max: number; text: string }
  | { code: "wrong-lengths"; needed: number[]; found: number[] }
  | { code: "off-board" | "off-board-from-zero"; cell: CellName; size: number }
  | { code: "overlap" | "touching"; cell: CellName; otherLine: number }
  | { code: "overlap-in-line" | "touching-in-line"; cell: CellName; ship: number; other: number };

export type ProblemCode = FileProblem["code"];

/** The problem that has a given code. */
export type ProblemWith<Code extends ProblemCode> = FileProblem & { code: Code };

const FIELDS: Record<NumberField, string> = {
  row: "the row",
  col: "the column",
  length: "the length",
  count: "the count of ships",
};
const LIST_FORM = '"row col direction length"';
const WRITE_CELLS = 'write every cell, with "." for water';
const ADD_LABELS = `label the rows and columns, or ${WRITE_CELLS}`;
const USE_LETTERS = "give each ship a letter of its own";
const NO_TOUCHING = "and in this room ships may not touch";

function at(cell: CellName): string {
  if (cell.form === "name") return `at ${cell.name}`;
  const [row, col] = [`row ${cell.row}`, `column ${cell.col}`];
  return cell.form === "row-column" ? `at ${row}, ${col}` : `at ${col}, ${row}`;
}

function marked({ mark, cell }: MarkedCells): string {
  return `the cells marked ${mark} ${at(cell)}`;
}

// prettier-ignore
const PROBLEMS: { [Code in ProblemCode]: [RefusalCause, (problem: ProblemWith<Code>) => string] } = {
  "file-too-large": ["too-large", (p) => `a fleet file is at most ${p.maxKiB} KiB`],
  "workbook-too-large": ["too-large", (p) => `a fleet file is at most ${p.maxKiB} KiB; save a workbook as CSV`],
  "too-many-lines": ["malformed", (p) => `a fleet file has at most ${p.maxLines} lines`],
  "not-text": ["binary", () => "this is not a text file; save it as CSV or plain text"],
  "empty-file": ["no-ships", () => "the file is empty"],
  "no-ships": ["no-ships", () => "the file has no ships"],
  "unknown-format": ["unknown-format", () => 'this is not a fleet: it needs ships such as "2 2 E 3" or "Carrier,B3,H", JSON, or a grid'],

  "not-a-number": ["malformed", (p) => `${FIELDS[p.field]} must be a whole number, not "${p.text}"`],
  "bad-direction": ["bad-direction", (p) => `the direction must be ${p.directions === "compass" ? "N, E, S or W" : "H, V, HR, HL, VD, VU, N, E, S or W"}, not "${p.text}"`],

  "count-missing": ["no-count", () => "the count of ships must come first"],
  "count-too-small": ["bad-count", () => "the count of ships must be at least 1"],
  "count-mismatch": ["bad-count", (p) => `the count of ships is ${p.count}, but the file lists ${p.ships}`],
  "incomplete-ship": ["malformed", () => `the file ends in the middle of a ship: ${LIST_FORM}`],
  "header-needed": ["ambiguous", () => 'it is unclear which number is which; put a header above the ships that names the fields in their order, such as "row,column,length,direction" or "ship,x,y,direction"'],
  "not-a-ship": ["malformed", (p) => `a ship needs a place and a length, as in "Carrier,B3,H", "B3 H 5" or "B3-F3", not "${p.text}"; start a comment with #`],
  "no-heading": ["malformed", (p) => `"${p.text}" is in a column with no heading; name the column in the header, or remove the value`],
  "no-place": ["malformed", () => 'this ship has no place; give it a cell such as B3, or a row and a column'],
  "no-direction": ["malformed", () => 'this ship has no direction, or more than one; give it H or V, or its last cell'],
  "no-length": ["malformed", () => 'this ship has no length; give it a length, its last cell, or a name such as Carrier'],
  "bad-cell": ["malformed", (p) => `a cell must be a letter and a number, such as B3, not "${p.text}"`],
  "mixed-places": ["ambiguous", () => 'places are given in two ways; use letters for all the ships, or numbers for all'],
  "cells-not-a-ship": ["malformed", () => 'these cells do not make one straight ship; give its first and last cell, or all of them, with one ship on a line'],
  "direction-contradicts-cells": ["ambiguous", () => 'the direction does not match the cells; correct one of them, or swap the row and the column'],
  "unknown-ship-name": ["bad-name", (p) => `a ship with no length must be Carrier, Battleship, Cruiser, Submarine, Destroyer or Patrol Boat, not "${p.text}"`],
  "two-lengths": ["ambiguous", (p) => `the ship is given the lengths ${p.length} and ${p.text}; keep one of them`],
  "length-contradicts-name": ["ambiguous", (p) => `this name is for a ship ${p.length} cells long, not "${p.text}"; correct the length, or use another name`],

  "destroyer-length": ["ambiguous", (p) =>
    `the Destroyer needs a length: it is 2 cells long beside a Cruiser and 3 beside a Patrol Boat, and this file has ${p.has}` +
    (p.needed ? `; this room needs ships of ${p.needed.join(", ")}` : "")],

  "json-too-deep": ["malformed", () => "the JSON is nested too deeply"],
  "json-syntax": ["malformed", (p) => `the JSON is broken at "${p.text}"; check its commas, quotation marks and brackets`],
  "json-ends-early": ["malformed", () => 'the JSON needs a closing bracket before the end of the file'],
  "bare-numbers": ["ambiguous", () => 'it is unclear what these numbers are; write cells such as "B3", or name each number, as "row" or "col", in a header or a JSON key'],
  "json-duplicate-key": ["ambiguous", (p) => `"${p.text}" is given twice; number the ships, or remove one`],

  "grid-too-large": ["malformed", (p) => `a grid is at most ${p.maxSize} by ${p.maxSize} cells`],
  "bad-grid-cell": ["malformed", (p) => `a cell must be water or one letter, digit or #, not "${p.text}"`],
  "two-waters": ["ambiguous", (p) => `"${p.text}" may be water or a ship; write all water as "${p.mark}", and ships as letters`],
  "not-a-row": ["malformed", (p) => `"${p.text}" is not a row of the grid; start a comment with #`],
  "bad-row-label": ["malformed", (p) => `the row's label must be ${p.expected}, not "${p.text}"`],
  "labels-below-row": ["malformed", (p) => `the column labels must come once, above the rows, but line ${p.otherLine} is a row`],
  "row-too-long": ["malformed", (p) => `the row has more cells than the ${p.columns} columns`],
  "unclear-columns": ["ambiguous", () => `it is unclear which columns these cells are in; ${WRITE_CELLS}`],
  "unclear-margin": ["ambiguous", () => `it is unclear whether the empty cells at the left are water; ${ADD_LABELS}`],
  "unclear-blank-line": ["ambiguous", () => `it is unclear whether this line is a row of water; ${ADD_LABELS}`],
  "unclear-rows": ["ambiguous", (p) => `it is unclear which lines are the rows: there are ${p.lines}, of ${p.columns} cells; ${ADD_LABELS}`],

  "marks-not-straight": ["malformed", (p) => `${marked(p)} do not make straight ships; give each ship a letter of its own`],
  "marks-too-dense": ["ambiguous", (p) => `${marked(p)} touch too much to be told apart; ${USE_LETTERS}`],
  "marks-split-two-ways": ["ambiguous", (p) => `${marked(p)} can be split into ships in two ways; ${USE_LETTERS}`],
  "marks-one-ship-or-two": ["ambiguous", (p) => `${marked(p)} may be one ship or two; use another letter`],
  "marks-wrong-length": ["malformed", (p) => `${marked(p)} do not make ships of ${p.length} cells, as ${p.mark} does in "view ships"`],

  "bad-length": ["bad-length", (p) => `a ship must be ${p.min} to ${p.max} cells long, not ${p.text}`],
  "wrong-lengths": ["wrong-lengths", (p) => `this room needs ships of ${listLengths(p.needed)}; the file has ${listLengths(p.found)}`],
  "off-board": ["off-board", (p) => `the ship ${at(p.cell)} leaves the ${p.size} by ${p.size} board`],
  "off-board-from-zero": ["off-board", (p) => `the ship ${at(p.cell)} leaves the ${p.size} by ${p.size} board; rows and columns count from 0`],
  "overlap": ["overlap", (p) => `the ship overlaps the ship of line ${p.otherLine} ${at(p.cell)}`],
  "overlap-in-line": ["overlap", (p) => `ship ${p.ship} overlaps ship ${p.other} ${at(p.cell)}`],
  "touching": ["touching", (p) => `the ship touches the ship of line ${p.otherLine} ${at(p.cell)}, ${NO_TOUCHING}`],
  "touching-in-line": ["touching", (p) => `ship ${p.ship} touches ship ${p.other} ${at(p.cell)}, ${NO_TOUCHING}`],
};

/** A problem's coarse cause, and its English message without the line. */
export function describeProblem<Code extends ProblemCode>(
  problem: ProblemWith<Code>,
): { cause: RefusalCause; message: string } {
  const [cause, word] = PROBLEMS[problem.code];
  return { cause, message: word(problem) };
}

/** The problem of a refused fleet file. Null for other refusals, and for a newer server's codes. */
export function fileProblemOf({ details }: Pick<Refusal, "details">): FileProblem | null {
  const problem = details?.problem;
  return problem && Object.hasOwn(PROBLEMS, problem.code) ? (problem as FileProblem) : null;
}
