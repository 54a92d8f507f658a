/** Makes ships out of named fields, as lists, tables and JSON give them. All of them must agree. */
import { readCellName, type Cell } from "../game/cell.ts";
import type { Direction, Ship } from "../game/ship.ts";
import type { ReadingNote } from "./notes.ts";
import type { NumberField } from "./problems.ts";
import { faultAt, FileFault, isWholeFleet, type Fleet, type Reading } from "./reading.ts";
import { isNumber, NAMED_LENGTHS, readDirection, readShipKind, type Field } from "./words.ts";

export type Fields = [Field, string][];
/** One ship, as the file gives it. A field may come more than once. */
export interface Entry {
  line: number;
  fields: Fields;
}

export const ORIGINS = {
  "letters-are-columns": { row: "1", col: "A" },
  "letters-are-rows": { row: "A", col: "1" },
  "from-zero": { row: "0", col: "0" },
};
type Notation = keyof typeof ORIGINS;

export function readEntries(entries: Entry[], fleet: Fleet, notes: ReadingNote[]): Reading {
  const used = new Set<Notation>();
  const drafts = entries.map((entry) => ({ line: entry.line, ...readShip(entry, used) }));
  const [code = "from-zero"] = used;
  // A length is open where only the name Destroyer gives it. The other ships tell which it is.
  const withLength = (open: number): Reading["ships"] =>
    drafts.map((draft) => ({ ...draft, length: draft.length ?? open }));
  const has = (name: string): boolean => drafts.some(({ kind }) => kind === name);
  const open = drafts.find(({ length }) => length === undefined);
  const ships =
    !open || has("cruiser") !== has("patrolboat")
      ? withLength(has("cruiser") ? 2 : 3)
      : [2, 3].map(withLength).find((each) => fleet !== "any" && isWholeFleet(each, fleet));
  if (ships) return { ships, origin: ORIGINS[code], notes: notes.toSpliced(1, 0, { code }) };
  const problem = { code: "destroyer-length", has: has("cruiser") ? "both" : "neither" } as const;
  throw new FileFault(open?.line ?? null, problem);
}

function valuesOf({ fields }: Entry, ...wanted: Field[]): string[] {
  return fields.filter(([field]) => wanted.includes(field)).map(([, text]) => text);
}

type Draft = Omit<Ship, "length"> & { length: number | undefined; kind: string | null };

function readShip(entry: Entry, used: Set<Notation>): Draft {
  const { line } = entry;
  const [cells, directions] = [readCells(entry, used), readDirections(entry)];
  const names = valuesOf(entry, "name");
  const kind = names.map(readShipKind).find(Boolean) ?? null;
  // `CarrierB2` has lost a separator, and with it a cell.
  const joined = !kind && names.find((name) => readShipKind(name.replace(/[a-z]\d+$/i, "")));
  if (joined) throw faultAt({ line, text: joined }, "bad-cell");
  const lengths = valuesOf(entry, "length").map((text) => wholeNumber(line, text, "length"));
  if (!cells[0]) throw new FileFault(line, { code: "missing", part: "place" });
  const isOneCell = directions.length + lengths.length === 0 && valuesOf(entry, "cells").length > 0;
  const run = cells.length > 1 || isOneCell ? runOf(cells, directions, line) : null;
  if (run) lengths.unshift(run.length);

  const named = kind ? NAMED_LENGTHS[kind] : [];
  const length = named.find((each) => each === lengths[0]) ?? named[0] ?? lengths[0];
  if (length === undefined && names[0]) throw faultAt({ line, text: names[0] }, "bad-name");
  if (length === undefined) throw new FileFault(line, { code: "missing", part: "length" });
  const text = lengths.find((each) => each !== length)?.toString();
  if (text) throw new FileFault(line, { code: "two-lengths", length, text });
  if (run) return { ...run, kind };
  const [direction = length === 1 ? "E" : null, other] = new Set(directions);
  if (!direction || other) throw new FileFault(line, { code: "missing", part: "direction" });
  return { ...cells[0], direction, kind, length: named.length > 1 ? lengths[0] : length };
}

function readCells(entry: Entry, used: Set<Notation>): Cell[] {
  const { line } = entry;
  const named = valuesOf(entry, "cell", "cells", "end").flatMap((text) =>
    (text.match(/[^\s,;:|()[\]"'–-]+/g) ?? [text]).map((name) => {
      const cell = readCellName(name);
      if (!cell) throw faultAt({ line, text }, "bad-cell");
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
  if (used.size > 1) throw faultAt(entry, "odd-line");
  return [...named, ...paired];
}

function readDirections({ line, fields }: Entry): Direction[] {
  return fields.flatMap(([field, text]) => {
    if (field !== "direction" && field !== "horizontal" && field !== "vertical") return [];
    const flag = field === "direction" ? null : /^(?:(true|yes|1)|false|no|0)$/i.exec(text);
    if (flag) return Boolean(flag[1]) === (field === "horizontal") ? "E" : "S";
    const direction = readDirection(text);
    if (direction) return direction;
    throw new FileFault(line, { code: "bad-direction", directions: "named", text });
  });
}

/** The ship that has these cells: its first and last, or all of them. */
function runOf(cells: Cell[], stated: Direction[], line: number): Ship {
  const sorted = cells.toSorted((a, b) => a.row - b.row || a.col - b.col);
  const [first = { row: 0, col: 0 }] = sorted;
  const isAcross = sorted.every(({ row }) => row === first.row);
  const steps = sorted.map(({ row, col }) => row - first.row + col - first.col);
  const length = (steps.at(-1) ?? 0) + 1;
  const isStraight = isAcross || sorted.every(({ col }) => col === first.col);
  const hasGap = cells.length > 2 && steps.some((step, at) => step !== at);
  const isAskew = length > 1 && stated.some((each) => "EW".includes(each) !== isAcross);
  if (!isStraight || hasGap || isAskew) throw faultAt({ line }, "cells-not-a-ship");
  return { ...first, direction: isAcross ? "E" : "S", length };
}

export function wholeNumber(line: number, text: string, field: NumberField): number {
  if (!isNumber(text)) throw new FileFault(line, { code: "not-a-number", field, text });
  // Adding zero turns -0 into 0.
  return Number(text) + 0;
}
