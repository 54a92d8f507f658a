/** Reads a ship list: a count, then `row col direction length` for each ship, on any lines. */
import { wholeNumber } from "./fields.ts";
import type { WordLine } from "./list-lines.ts";
import type { ReadingNote } from "./notes.ts";
import { excerpt, FileFault, type ListedShip, type Reading } from "./reading.ts";
import { readDirection, readInteger, readShipKind } from "./words.ts";

interface Word {
  line: number;
  text: string;
}

export function readShipList(
  lines: WordLine[],
  needsCount: boolean,
  skipped: ReadingNote[],
): Reading {
  const words = lines.flatMap(({ number, words }) => words.map((text) => ({ line: number, text })));
  const firstLine = lines[0]?.number ?? 1;
  if (lines.every(isInOtherOrder) && lines.length > 0)
    throw new FileFault(firstLine, { code: "header-needed" });
  // A number on a line of its own is a count even if the first ship then lacks a field.
  const isAlone = lines[0]?.words.length === 1 && lines[1]?.words.length !== 1;
  const count = isAlone || readInteger(words[2]?.text ?? "") !== null ? words.shift() : undefined;
  if (count && wholeNumber(count.line, count.text, "count") < 1) {
    throw new FileFault(firstLine, { code: "count-too-small" });
  }
  const ships: ListedShip[] = [];
  for (let at = 0; at < words.length; at += 4) ships.push(readShip(words.slice(at, at + 4)));
  if (count) checkCount(count, ships.length);
  else if (needsCount) throw new FileFault(firstLine, { code: "count-missing" });
  return {
    ships,
    nameCell: ({ row, col }) => ({ form: "row-column", row: `${row}`, col: `${col}` }),
    notes: [{ code: "list" }, { code: "row-first" }, { code: "from-zero" }, ...skipped],
  };
}

/** The first line, if it is the count of ships and nothing else. */
export function countOf([first]: WordLine[]): Word | null {
  const [text = "", more] = first?.words ?? [];
  return first && !more && readInteger(text) !== null ? { line: first.number, text } : null;
}

export function checkCount({ line, text }: Word, ships: number): void {
  const count = readInteger(text);
  if (count === ships) return;
  throw new FileFault(line, { code: "count-mismatch", count: `${count}`, ships });
}

/** Programs that write `1,1,3,H` or `Carrier 1 1 H` differ on which number is the row. */
function isInOtherOrder({ words }: WordLine): boolean {
  const [first = "", , third = ""] = words;
  const numbers = words.filter((word) => readInteger(word) !== null).length;
  if (numbers < 2 || words.length < 4 || words.length > 6) return false;
  if (words.some(readShipKind)) return true;
  if (readInteger(first) === null) return numbers > 2;
  return words.length === 4 && (readInteger(third) !== null || /^[hv]/i.test(third));
}

function readShip([row, col, heading, length]: Word[]): ListedShip {
  const line = row?.line ?? 1;
  if (!row || !col || !heading || !length) throw new FileFault(line, { code: "incomplete-ship" });
  const cell = {
    row: wholeNumber(line, row.text, "row"),
    col: wholeNumber(col.line, col.text, "col"),
  };
  // Programs that write H and V mostly put the column first, so those need a header.
  const direction = /^(?:[hv]|across)/i.test(heading.text) ? null : readDirection(heading.text);
  if (!direction) {
    const text = excerpt(heading.text);
    throw new FileFault(heading.line, { code: "bad-direction", directions: "compass", text });
  }
  return { ...cell, direction, length: wholeNumber(length.line, length.text, "length"), line };
}
