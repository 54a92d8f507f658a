/** Makes ships out of named fields, as lists, tables and JSON give them. All of them must agree. */
import { columnLetter, readCellName, type Cell } from "../game/cell.ts";
import { lengthsOf, longestFirst, type Direction } from "../game/ship.ts";
import type { ReadingNote } from "./notes.ts";
import type { CellName, NumberField } from "./problems.ts";
import { excerpt, FileFault, type Fleet, type ListedShip, type Reading } from "./reading.ts";
import { NAMED_LENGTHS, readDirection, readInteger, readShipKind } from "./words.ts";
import type { Field, ShipKind } from "./words.ts";

/** One ship, as the file gives it. A field may come more than once. */
export interface Entry {
  line: number;
  fields: [Field, string][];
}

/** A ship whose length is null if only its name, Destroyer, gives it. */
type Draft = Omit<ListedShip, "length"> & { length: number | null; kind: ShipKind | null };
type Notation = "letters-are-columns" | "letters-are-rows" | "from-zero";

export function readEntries(entries: Entry[], fleet: Fleet, notes: ReadingNote[]): Reading {
  const used = new Set<Notation>();
  const drafts = entries.map((entry) => readShip(entry, used));
  const nameCell = ({ row, col }: Cell): CellName => {
    const [letter, number] = used.has("letters-are-rows") ? [row, col] : [col, row];
    if (!used.has("from-zero") && columnLetter(letter)) {
      return { form: "name", name: `${columnLetter(letter)}${number + 1}` };
    }
    const first = used.has("from-zero") ? 0 : 1;
    const isColumnFirst = notes.some(({ code }) => code.includes("column"));
    const form = isColumnFirst ? "column-row" : "row-column";
    return { form, row: `${row + first}`, col: `${col + first}` };
  };
  const notation = [...used].map((code) => ({ code }));
  return {
    ships: withDestroyers(drafts, fleet),
    nameCell,
    notes: notes.toSpliced(1, 0, ...notation),
  };
}

function valuesOf({ fields }: Entry, ...wanted: Field[]): string[] {
  return wanted.flatMap((one) => fields.filter(([field]) => field === one).map(([, text]) => text));
}

function readShip(entry: Entry, used: Set<Notation>): Draft {
  const { line } = entry;
  const cells = readCells(entry, used);
  const names = valuesOf(entry, "name");
  const kind = names.map(readShipKind).find(Boolean) ?? null;
  const directions = readDirections(entry);
  const lengths = valuesOf(entry, "length").map((text) => wholeNumber(line, text, "length"));
  const [start] = cells;
  if (!start) throw new FileFault(line, { code: "no-place" });
  const isOneCell = directions.length + lengths.length === 0 && valuesOf(entry, "cells").length > 0;
  if (cells.length > 1 || isOneCell) {
    const run = runOf(cells, line);
    const isAcross = (direction: Direction): boolean => "EW".includes(direction);
    if (run.length > 1 && directions.some((d) => isAcross(d) !== isAcross(run.direction))) {
      throw new FileFault(line, { code: "direction-contradicts-cells" });
    }
    return { ...run, line, kind, length: agreedLength([run.length, ...lengths], kind, line) };
  }
  const length = agreedLength(lengths, kind, line);
  if (length === null && !kind) {
    const text = excerpt(names.join(" "));
    throw new FileFault(line, text ? { code: "unknown-ship-name", text } : { code: "no-length" });
  }
  const direction = directions[0] ?? (length === 1 ? "E" : null);
  if (!direction || new Set(directions).size > 1)
    throw new FileFault(line, { code: "no-direction" });
  return { ...start, direction, length, line, kind };
}

function readCells(entry: Entry, used: Set<Notation>): Cell[] {
  const { line } = entry;
  const named = valuesOf(entry, "cell", "cells", "end").flatMap((text) =>
    (text.match(/[^\s,;:|()[\]"'–-]+/g) ?? [text]).map((name) => {
      const cell = readCellName(name);
      if (!cell) throw new FileFault(line, { code: "bad-cell", text: excerpt(text) });
      used.add("letters-are-columns");
      return cell;
    }),
  );
  const [rows, cols] = [valuesOf(entry, "row", "endRow"), valuesOf(entry, "col", "endCol")];
  if (rows.length !== cols.length) throw new FileFault(line, { code: "no-place" });
  const paired = rows.map((row, at) => {
    const col = cols[at] ?? "";
    const byColumn = col.length === 1 ? readCellName(col + row) : null;
    const byRow = row.length === 1 ? readCellName(row + col) : null;
    if (byColumn) {
      used.add("letters-are-columns");
      return byColumn;
    }
    used.add(byRow ? "letters-are-rows" : "from-zero");
    if (byRow) return { row: byRow.col, col: byRow.row };
    return { row: wholeNumber(line, row, "row"), col: wholeNumber(line, col, "col") };
  });
  // A mistyped number must not pass for a letter, which would also count the other from 1.
  if (used.size > 1) throw new FileFault(line, { code: "mixed-places" });
  return [...named, ...paired];
}

function readDirections(entry: Entry): Direction[] {
  return entry.fields.flatMap(([field, text]) => {
    if (field !== "direction" && field !== "horizontal" && field !== "vertical") return [];
    const flag = field === "direction" ? null : /^(?:(true|yes|1)|false|no|0)$/i.exec(text);
    if (flag) return Boolean(flag[1]) === (field === "horizontal") ? "E" : "S";
    const direction = readDirection(text);
    if (direction) return direction;
    throw new FileFault(entry.line, {
      code: "bad-direction",
      directions: "named",
      text: excerpt(text),
    });
  });
}

/** The ship that has these cells: its first and last, or all of them. */
function runOf(cells: Cell[], line: number): Omit<ListedShip, "line"> {
  const sorted = cells.toSorted((a, b) => a.row - b.row || a.col - b.col);
  const [first = { row: 0, col: 0 }] = sorted;
  const isAcross = sorted.every(({ row }) => row === first.row);
  const steps = sorted.map(({ row, col }) => row - first.row + col - first.col);
  const isStraight = isAcross || sorted.every(({ col }) => col === first.col);
  if (!isStraight || (cells.length > 2 && steps.some((step, at) => step !== at))) {
    throw new FileFault(line, { code: "cells-not-a-ship" });
  }
  return { ...first, direction: isAcross ? "E" : "S", length: (steps.at(-1) ?? 0) + 1 };
}

function agreedLength(stated: number[], kind: ShipKind | null, line: number): number | null {
  const named = kind ? NAMED_LENGTHS[kind] : [];
  const [length] = stated;
  if (length === undefined) return named.length === 1 ? (named[0] ?? null) : null;
  const other = stated.find((each) => each !== length);
  if (other !== undefined) {
    throw new FileFault(line, { code: "two-lengths", length, text: `${other}` });
  }
  if (!kind || named.includes(length)) return length;
  const nearest = named.find((each) => each > length) ?? Math.max(...named);
  throw new FileFault(line, {
    code: "length-contradicts-name",
    length: nearest,
    text: `${length}`,
  });
}

function withDestroyers(drafts: Draft[], fleet: Fleet): ListedShip[] {
  const withLength = (open: number): ListedShip[] =>
    drafts.map((draft) => ({ ...draft, length: draft.length ?? open }));
  const has = (wanted: ShipKind): boolean => drafts.some(({ kind }) => kind === wanted);
  const open = drafts.find(({ length }) => length === null);
  if (!open || has("cruiser") !== has("patrolboat")) return withLength(has("cruiser") ? 2 : 3);
  const needed = fleet === "any" ? null : longestFirst(fleet);
  const fitting = [2, 3].map(withLength).find((all) => lengthsOf(all).join() === needed?.join());
  if (fitting) return fitting;
  const problem = { code: "destroyer-length", has: has("cruiser") ? "both" : "neither" } as const;
  throw new FileFault(open.line, { ...problem, needed });
}

export function wholeNumber(line: number, text: string, field: NumberField): number {
  const value = readInteger(text);
  if (value !== null) return value;
  throw new FileFault(line, { code: "not-a-number", field, text: excerpt(text) });
}

/** Notes on headings or keys: which of them mean nothing here, and how x and y were taken. */
export function notesOnNames(known: string[], unknown: string[]): ReadingNote[] {
  const hasX = known.some((name) => /^x|x\d?$/i.test(name) && !/index$/i.test(name));
  const text = excerpt([...new Set(unknown)].join(", "));
  return [
    ...(hasX ? [{ code: "x-is-column" } as const] : []),
    ...(text ? [{ code: "ignored", text } as const] : []),
  ];
}
