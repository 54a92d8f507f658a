/** Makes ships out of named fields, as lists, tables and JSON give them. All of them must agree. */
import { columnLetter, readCellName, type Cell } from "../game/cell.ts";
import type { Direction } from "../game/ship.ts";
import type { ReadingNote } from "./notes.ts";
import type { CellName, NumberField } from "./problems.ts";
import { excerpt, FileFault, isWholeFleet } from "./reading.ts";
import type { Fleet, ListedShip, Reading } from "./reading.ts";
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
  const allNotes = notes.toSpliced(1, 0, ...[...used].map((code) => ({ code })));
  return { ships: withDestroyers(drafts, fleet), nameCell, notes: allNotes };
}

function valuesOf({ fields }: Entry, ...wanted: Field[]): string[] {
  return fields.filter(([field]) => wanted.includes(field)).map(([, text]) => text);
}

function readShip(entry: Entry, used: Set<Notation>): Draft {
  const { line } = entry;
  const cells = readCells(entry, used);
  const names = valuesOf(entry, "name");
  const kind = names.map(readShipKind).find(Boolean) ?? null;
  // `CarrierB2` has lost a separator, and with it a cell.
  const joined = !kind && names.find((name) => readShipKind(name.replace(/[a-z]\d+$/i, "")));
  if (joined) throw new FileFault(line, { code: "bad-cell", text: excerpt(joined) });
  const directions = readDirections(entry);
  const lengths = valuesOf(entry, "length").map((text) => wholeNumber(line, text, "length"));
  const [start] = cells;
  if (!start) throw new FileFault(line, { code: "missing", part: "place" });
  const isOneCell = directions.length + lengths.length === 0 && valuesOf(entry, "cells").length > 0;
  if (cells.length > 1 || isOneCell) {
    const { row, col, direction, length } = runOf(cells, directions, line);
    return {
      row,
      col,
      direction,
      line,
      kind,
      length: agreedLength([length, ...lengths], kind, line),
    };
  }
  const length = agreedLength(lengths, kind, line);
  if (length === null && !kind) {
    const text = excerpt(names.join(" "));
    throw new FileFault(
      line,
      text ? { code: "bad-name", text } : { code: "missing", part: "length" },
    );
  }
  const [direction = length === 1 ? "E" : null, other] = new Set(directions);
  if (!direction || other) throw new FileFault(line, { code: "missing", part: "direction" });
  return { row: start.row, col: start.col, direction, length, line, kind };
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
  const rows = [...valuesOf(entry, "row"), ...valuesOf(entry, "endRow")];
  const cols = [...valuesOf(entry, "col"), ...valuesOf(entry, "endCol")];
  if (rows.length !== cols.length) throw new FileFault(line, { code: "missing", part: "place" });
  const paired = rows.map((row, at) => {
    const col = cols[at] ?? "";
    const byColumn = col.length === 1 ? readCellName(col + row) : null;
    const byRow = row.length === 1 ? readCellName(row + col) : null;
    used.add(byColumn ? "letters-are-columns" : byRow ? "letters-are-rows" : "from-zero");
    if (byRow) return { row: byRow.col, col: byRow.row };
    return byColumn ?? { row: wholeNumber(line, row, "row"), col: wholeNumber(line, col, "col") };
  });
  // A mistyped number must not pass for a letter, which would also count the other from 1.
  if (used.size > 1) throw new FileFault(line, { code: "mixed-places" });
  return [...named, ...paired];
}

function readDirections({ line, fields }: Entry): Direction[] {
  return fields.flatMap(([field, text]) => {
    if (field !== "direction" && field !== "horizontal" && field !== "vertical") return [];
    const flag = field === "direction" ? null : /^(?:(true|yes|1)|false|no|0)$/i.exec(text);
    if (flag) return Boolean(flag[1]) === (field === "horizontal") ? "E" : "S";
    const direction = readDirection(text);
    if (direction) return direction;
    throw new FileFault(line, { code: "bad-direction", directions: "named", text: excerpt(text) });
  });
}

/** The ship that has these cells: its first and last, or all of them. */
function runOf(cells: Cell[], stated: Direction[], line: number): Omit<ListedShip, "line"> {
  const sorted = cells.toSorted((a, b) => a.row - b.row || a.col - b.col);
  const [first = { row: 0, col: 0 }] = sorted;
  const isAcross = sorted.every(({ row }) => row === first.row);
  const steps = sorted.map(({ row, col }) => row - first.row + col - first.col);
  const length = (steps.at(-1) ?? 0) + 1;
  const isStraight = isAcross || sorted.every(({ col }) => col === first.col);
  const hasGap = cells.length > 2 && steps.some((step, at) => step !== at);
  const isAskew = length > 1 && stated.some((each) => "EW".includes(each) !== isAcross);
  if (!isStraight || hasGap || isAskew) throw new FileFault(line, { code: "cells-not-a-ship" });
  return { row: first.row, col: first.col, direction: isAcross ? "E" : "S", length };
}

function agreedLength(stated: number[], kind: ShipKind | null, line: number): number | null {
  const named = kind ? NAMED_LENGTHS[kind] : [];
  const length = named.find((each) => each === stated[0]) ?? named[0] ?? stated[0] ?? null;
  const other = stated.find((each) => each !== length);
  if (length && other !== undefined) {
    throw new FileFault(line, { code: "two-lengths", length, text: `${other}` });
  }
  return named.length > 1 && stated.length === 0 ? null : length;
}

function withDestroyers(drafts: Draft[], fleet: Fleet): ListedShip[] {
  const withLength = (open: number): ListedShip[] =>
    drafts.map((draft) => ({ ...draft, length: draft.length ?? open }));
  const has = (wanted: ShipKind): boolean => drafts.some(({ kind }) => kind === wanted);
  const open = drafts.find(({ length }) => length === null);
  if (!open || has("cruiser") !== has("patrolboat")) return withLength(has("cruiser") ? 2 : 3);
  const fitting = [2, 3].map(withLength).find((ships) => isWholeFleet(ships, fleet));
  if (fitting && fleet !== "any") return fitting;
  throw new FileFault(open.line, {
    code: "destroyer-length",
    has: has("cruiser") ? "both" : "neither",
  });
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
