/** Everything that can be wrong with a fleet file, as codes with values, and in English. */
import type { RefusalCause } from "../core/refusal-cause.ts";
import type { Refusal } from "../core/result.ts";
import { listLengths } from "../game/list-lengths.ts";

/** A cell as the file writes it: "B3", or a row and a column with the file's own labels. */
export type CellName =
  { form: "name"; name: string } | { form: "row-column"; row: string; col: string };

export type NumberField = "row" | "col" | "length" | "count";

/** A short excerpt of the file, without quotation marks. */
type Text = Record<"text", string>;
type At = Record<"cell", CellName>;
/** The grid's cells that have one mark and start at a cell. */
type Marked = At & Record<"mark", string>;
type Numbers<Name extends string> = Record<Name, number>;

const FIELDS = { row: "row", col: "column", length: "length", count: "count of ships" };
const MISSING = {
  place: "place; give it a cell such as B3, or a row and a column",
  direction: "direction, or more than one; give it H or V, or its last cell",
  length: "length; give it a length, its last cell, or a name such as Carrier",
};
const COUNTED = {
  lines: "lines",
  rows: "rows and columns",
  ships: 'ships; write a larger fleet as "row col direction length"',
  values: "keys, values and brackets; write a larger fleet as a ship list",
};
export type Counted = keyof typeof COUNTED;
const WRITE_CELLS = 'label the rows and columns, or write every cell, with "." for water';
const USE_LETTERS = "give each ship a letter of its own, from E on";

const at = (cell: CellName): string =>
  cell.form === "name" ? `at ${cell.name}` : `at row ${cell.row}, column ${cell.col}`;
const cells = (count: number): string => `${count} cell${count === 1 ? "" : "s"}`;
const marked = ({ mark, cell }: Marked): string => `the cells marked ${mark} ${at(cell)}`;

// prettier-ignore
const PROBLEMS = {
  "file-too-large": ["too-large", (p: Numbers<"maxKiB">) => `a fleet file is at most ${p.maxKiB} KiB; save a workbook as CSV`],
  "too-many": ["malformed", (p: Numbers<"max"> & { of: Counted }) => `this format holds at most ${p.max} ${COUNTED[p.of]}`],
  "not-text": ["binary", () => "this is not a text file, or its encoding is unknown; save it as CSV or plain text, in UTF-8"],
  "empty-file": ["no-ships", () => "the file is empty"],
  "no-ships": ["no-ships", () => "the file has no ships"],
  "unknown-format": ["unknown-format", () => 'this is not a fleet: it needs ships such as "2 2 E 3" or "Carrier,B3,H", JSON, or a grid'],

  "not-a-number": ["malformed", (p: Text & { field: NumberField }) => `the ${FIELDS[p.field]} must be a whole number, not "${p.text}"`],
  "bad-direction": ["bad-direction", (p: Text & { directions: "compass" | "named" }) => `the direction must be ${p.directions === "compass" ? "N, E, S or W" : "H, V, HR, HL, VD, VU, N, E, S or W"}, not "${p.text}"`],
  "count-missing": ["no-count", () => "the count of ships must come first"],
  "count-mismatch": ["bad-count", (p: Text & Numbers<"ships">) => `the count of ships is ${p.text}, but the file lists ${p.ships}, so a ship may be lost; the two must agree, and be at least 1`],
  "header-needed": ["ambiguous", () => 'it is unclear which number is which; write cells such as "B3", or name the numbers in JSON keys or in a header, such as "row,column,length,direction" or "ship,x,y,direction"'],
  "not-a-ship": ["malformed", (p: Text) => `a ship needs a place and a length, as in "2 2 E 3", "Carrier,B3,H", "B3 H 5" or "B3-F3", not "${p.text}"; start a comment with #`],
  "odd-line": ["ambiguous", () => "this ship is not written like the others, so a part may be lost; write them all in one way"],
  "no-heading": ["malformed", (p: Text) => `"${p.text}" is in a column with no heading; name the column in the header, or remove the value`],
  "missing": ["malformed", (p: { part: keyof typeof MISSING }) => `this ship has no ${MISSING[p.part]}`],
  "bad-cell": ["malformed", (p: Text) => `a cell must be a letter and a number, such as B3, not "${p.text}"`],
  "cells-not-a-ship": ["malformed", () => "these cells do not make one straight ship in its direction; give its first and last cell, or all of them, with one ship on a line"],
  "bad-name": ["bad-name", (p: Text) => `a ship with no length must be Carrier, Battleship, Cruiser, Submarine, Destroyer or Patrol Boat, not "${p.text}"`],
  "two-lengths": ["ambiguous", (p: Text & Numbers<"length">) => `by its name, cells or length this ship is ${cells(p.length)} long, not "${p.text}"; correct one of them`],
  "destroyer-length": ["ambiguous", (p: { has: "both" | "neither" }) => `the Destroyer needs a length: it is 2 cells long beside a Cruiser and 3 beside a Patrol Boat, and this file has ${p.has}`],
  "json-syntax": ["malformed", (p: Text) => `the JSON is broken at "${p.text}"; check its commas, quotation marks and brackets`],
  "twice": ["ambiguous", (p: Text) => `"${p.text}" is given twice; number the ships, or remove one`],

  "bad-grid-cell": ["malformed", (p: Text) => `a cell must be water or one letter, digit or #, not "${p.text}"`],
  "two-waters": ["ambiguous", (p: Text & { mark: string }) => `"${p.text}" may be water or a ship; write all water as "${p.mark}", and ships as letters`],
  "not-a-row": ["malformed", (p: Text) => `"${p.text}" is not a row of the grid, nor clearly a title; correct it, or start a comment with #`],
  "bad-labels": ["malformed", () => "the column labels must come once, above the rows, and all labels must count up from A, 0 or 1 with no gap"],
  "row-width": ["malformed", (p: Numbers<"length" | "width">) => `the row has ${cells(p.length)}, but the grid is ${p.width} wide; give every row the same number`],
  "unclear-columns": ["ambiguous", () => `it is unclear which columns these cells are in; ${WRITE_CELLS}`],
  "unclear-row": ["ambiguous", () => `it is unclear whether this line is a row of the board; remove it, or ${WRITE_CELLS}`],
  "marks-not-straight": ["malformed", (p: Marked) => `${marked(p)} do not make straight ships; ${USE_LETTERS}`],
  "marks-ambiguous": ["ambiguous", (p: Marked) => `${marked(p)} may split into ships in two ways; ${USE_LETTERS}`],
  "marks-wrong-length": ["malformed", (p: Marked & Numbers<"length">) => `${marked(p)} do not make ships of ${p.length} cells, as ${p.mark} does in "view ships"`],

  "bad-length": ["bad-length", (p: Text & Numbers<"min" | "max">) => `a ship must be ${p.min} to ${p.max} cells long, not ${p.text}`],
  "wrong-lengths": ["wrong-lengths", (p: Record<"needed" | "found", number[]>) => `this room needs ships of ${listLengths(p.needed)}; the file has ${listLengths(p.found)}`],
  "off-board": ["off-board", (p: At & Numbers<"size">) => `the ship ${at(p.cell)} leaves the ${p.size} by ${p.size} board`],
  "off-board-from-zero": ["off-board", (p: At & Numbers<"size">) => `the ship ${at(p.cell)} leaves the ${p.size} by ${p.size} board; rows and columns count from 0`],
  "overlap": ["overlap", (p: At & Numbers<"otherLine">) => `the ship overlaps the ship of line ${p.otherLine} ${at(p.cell)}`],
  "touching": ["touching", (p: At & Numbers<"otherLine">) => `the ship touches the ship of line ${p.otherLine} ${at(p.cell)}, and in this room ships may not touch`],
} satisfies Record<string, [RefusalCause, (values: never) => string]>;

type Code = keyof typeof PROBLEMS;
type ValuesOf<C extends Code> = (typeof PROBLEMS)[C][1] extends (p: infer V) => string ? V : never;

/** A problem, with the values that a sentence about it needs. Its line is in `details.line`. */
export type FileProblem = { [C in Code]: { code: C } & ValuesOf<C> }[Code];

/** The codes that need no value but the text at fault. */
export type TextCode = { [C in Code]: Text extends ValuesOf<C> ? C : never }[Code];

/** A problem's coarse cause, and its English message without the line. */
export function describeProblem(problem: FileProblem): { cause: RefusalCause; message: string } {
  const [cause, word] = PROBLEMS[problem.code];
  return { cause, message: word(problem as never) };
}

/** The problem of a refused fleet file. Null for other refusals, and for a newer server's codes. */
export function fileProblemOf({ details }: Pick<Refusal, "details">): FileProblem | null {
  const problem = details?.problem;
  return problem && Object.hasOwn(PROBLEMS, problem.code) ? (problem as FileProblem) : null;
}
