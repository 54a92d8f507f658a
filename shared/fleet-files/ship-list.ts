/** Reads a ship list: a count, then `row col direction length` for each ship. */
import type { Cell } from "../game/cell.ts";
import type { CellName, NumberField } from "./problems.ts";
import { excerpt, FileFault, type Line, type ListedShip, type Reading } from "./reading.ts";
import {
  isCaption,
  proseIndex,
  readCompassPoint,
  readDirection,
  readInteger,
  wordLines,
  wordsOf,
  type WordLine,
} from "./words.ts";

/** What a header may call each field, in the order of the fields. */
const FIELDS = [
  /^(?:row|y|zeile)$/i,
  /^(?:col|column|x|spalte)$/i,
  /^(?:dir|direction|orientation|richtung)$/i,
  /^(?:len|length|size|länge)$/i,
];
const DATE = /\b\d{1,4}[-/.]\d\d?[-/.]\d{1,4}\b/g;

export function readShipList(lines: Line[], requireCount: boolean): Reading {
  const all = wordLines(lines);
  const data = all.slice(Math.max(all.findIndex(isListLine), 0));
  const firstLine = data[0]?.number ?? 1;
  for (const line of lines) if (line.number <= firstLine) checkHeader(line);

  const words = data.flatMap(({ number, words }) => words.map((text) => ({ number, text })));
  const count = startsWithCount(data) ? integer(words.shift(), "count") : null;
  if (count !== null && count < 1) {
    throw new FileFault(firstLine, { code: "count-too-small" });
  }
  const ships: ListedShip[] = [];
  for (let at = 0; at < words.length; at += FIELDS.length) {
    ships.push(readShip(words.slice(at, at + FIELDS.length)));
  }
  if (count === null && requireCount) {
    throw new FileFault(firstLine, { code: "count-missing" });
  }
  if (count !== null && count !== ships.length) {
    throw new FileFault(firstLine, {
      code: "count-mismatch",
      count: String(count),
      ships: ships.length,
    });
  }
  return { ships, nameCell: nameByNumbers };
}

export function nameByNumbers({ row, col }: Cell): CellName {
  return { form: "row-column", row: String(row), col: String(col) };
}

/** Whether a line is data. A mistyped ship must count, or it would be dropped as a title. */
export function isListLine({ text, words }: WordLine): boolean {
  if (!/\d/.test(text.replace(DATE, "")) || isCaption(text)) return false;
  const isNumber = words.map((word) => readInteger(word) !== null);
  return (
    proseIndex(text) < 0 ||
    isNumber.some((number, at) => number && isNumber[at + 1]) ||
    words.some((word, at) => (isNumber[at + 1] === true || isNumber[at - 1]) && readDirection(word))
  );
}

function startsWithCount(data: WordLine[]): boolean {
  // A number on a line of its own is a count even if the first ship then lacks a field.
  if (data[0]?.words.length === 1 && data[1]?.words.length !== 1) return true;
  const third = data.slice(0, 3).flatMap((line) => line.words)[2];
  return third === undefined ? data[0]?.words.length === 1 : readInteger(third) !== null;
}

/** Under `x,y,direction,length` the usual reading would mirror the fleet. */
function checkHeader({ number, text }: Line): void {
  const order = wordsOf(text.replace("#", " ")).map((word) =>
    FIELDS.findIndex((field) => field.test(word)),
  );
  const known = order.filter((field) => field >= 0);
  if (order.length > FIELDS.length || known.join() === known.toSorted().join()) return;
  throw new FileFault(number, { code: "header-order" });
}

function readShip([row, col, heading, length]: Line[]): ListedShip {
  const line = row?.number ?? 1;
  if (!heading || !length) {
    throw new FileFault(line, { code: "incomplete-ship" });
  }
  const cell = { row: integer(row, "row"), col: integer(col, "col") };
  const direction = readCompassPoint(heading.text);
  if (!direction) {
    throw new FileFault(heading.number, {
      code: "bad-direction",
      directions: "compass",
      text: excerpt(heading.text),
    });
  }
  return { ...cell, direction, length: integer(length, "length"), line };
}

function integer(word: Line | undefined, field: NumberField): number {
  const { number = null, text = "" } = word ?? {};
  const value = readInteger(text);
  if (value !== null) return value;
  throw new FileFault(number, { code: "not-a-number", field, text: excerpt(text) });
}
