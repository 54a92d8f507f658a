/** Reads a fleet that is listed: as numbers, as cells, or under a header that names its columns. */
import { readCellName } from "../game/cell.ts";
import { ORIGINS, readEntries, wholeNumber, type Entry, type Fields } from "./fields.ts";
import { findListLines, hasCell, SAMPLE, type Header, type WordLine } from "./list-lines.ts";
import { notesOnNames, type ReadingNote } from "./notes.ts";
import { faultAt, FileFault, isWholeFleet, tooMany, type Fleet, type Reading } from "./reading.ts";
import type { Line } from "./text.ts";
import { isNumber, proseOf, readDirection, readShipKind, TITLE_WORD } from "./words.ts";

/** Bounds the work on named fields, which cost far more than a ship list's numbers. */
const MAX_ENTRIES = 1500;

/** Null if the file is no list. */
export function readList(file: Line[], fleet: Fleet, needsCount: boolean): Reading | null {
  const found = findListLines(file);
  if (!found) return null;
  const { header, body, notes } = found;
  if (!header && !body.some(hasCell)) return readShipList(body, needsCount, notes);
  const [{ line, words }] = body;
  const count = isNumber(words.join()) ? Number(words[0]) : null;
  const lines = body.slice(count === null ? 0 : 1);
  const extra = lines[MAX_ENTRIES];
  if (extra) throw tooMany(extra.line, MAX_ENTRIES, "ships");
  const entries = header ? lines.map((each) => rowOf(each, header)) : entriesOf(lines);
  const names = notesOnNames(header ?? []);
  const reading = readEntries(entries, fleet, [
    { code: header ? "table" : "list" },
    ...names,
    ...notes,
  ]);
  if (count === null || count === entries.length) return reading;
  // A wrong count is ignored only above a whole fleet.
  const problem = { code: "count-mismatch", text: `${count}`, ships: entries.length } as const;
  if (!isWholeFleet(reading.ships, fleet)) throw new FileFault(line, problem);
  return { ...reading, notes: [...reading.notes, { code: "ignored", text: problem.text }] };
}

/** A count, then `row col direction length` for each ship, on any lines. */
function readShipList(lines: WordLine[], needsCount: boolean, skipped: ReadingNote[]): Reading {
  const top = { line: lines[0]?.line ?? 1 };
  if (lines.every(isInOtherOrder)) throw faultAt(top, "header-needed");
  const words = lines.flatMap(({ line, words }) => words.map((text) => ({ line, text })));
  // A number on a line of its own is a count even if the first ship then lacks a field.
  const isAlone = lines[0]?.words.length === 1 && lines[1]?.words.length !== 1;
  const count = isAlone || isNumber(words[2]?.text) ? words.shift() : undefined;
  const stated = count && wholeNumber(top.line, count.text, "count");
  const ships: Reading["ships"] = [];
  for (let at = 0; at < words.length; at += 4) {
    const [one, two, three, four] = words.slice(at, at + 4);
    if (!one || !two || !three || !four) throw faultAt(lines.at(-1) ?? top, "not-a-ship");
    const row = wholeNumber(one.line, one.text, "row");
    const col = wholeNumber(two.line, two.text, "col");
    // Programs that write H and V mostly put the column first, so those need a header.
    const direction = /^(?:[hv]|across)/i.test(three.text) ? null : readDirection(three.text);
    const problem = { code: "bad-direction", directions: "compass", text: three.text } as const;
    if (!direction) throw new FileFault(three.line, problem);
    const length = wholeNumber(four.line, four.text, "length");
    ships.push({ row, col, direction, length, line: one.line });
  }
  if (count && (stated !== ships.length || stated === 0)) {
    throw new FileFault(top.line, {
      code: "count-mismatch",
      text: count.text,
      ships: ships.length,
    });
  }
  if (!count && needsCount) throw faultAt(top, "count-missing");
  const notes: ReadingNote[] = [{ code: "list" }, { code: "row-first" }, { code: "from-zero" }];
  return { ships, origin: ORIGINS["from-zero"], notes: [...notes, ...skipped] };
}

/** Programs that write `1,1,3,H`, `Carrier 1 1 H` or `21,22,23` differ on what the numbers are. */
function isInOtherOrder({ words }: WordLine): boolean {
  const numbers = words.filter(isNumber).length;
  if (numbers < 2 || words.length < 3 || words.length > 6) return false;
  if (numbers === words.length || words.some(readShipKind)) return true;
  return isNumber(words[0]) ? words.length === 4 && /^[\dhv]/i.test(words[2] ?? "") : numbers > 2;
}

/** A row of a table. A list of cells runs on past the last heading. */
function rowOf({ line, cells, words }: WordLine, header: Header): Entry {
  const last = header.findLastIndex(([heading]) => heading);
  const values = cells.filter(Boolean).length > 1 ? cells : words;
  const fields = values.flatMap((value, at): Fields => {
    const [heading, field] = header[at > last && header[last]?.[1] === "cells" ? last : at] ?? [];
    // Programs number their rows in a first column with no heading.
    if (!value || (!field && (heading || (at === 0 && isNumber(value))))) return [];
    const isLength = field ? field === "cells" && at <= last : readShipKind(words[0] ?? "");
    if (isLength && isNumber(value)) return [["length", value]];
    if (field) return [[field, value]];
    if (proseOf(value).length > 0 && !readDirection(value) && !readShipKind(value)) return [];
    throw faultAt({ line, text: value }, "no-heading");
  });
  return { line, fields };
}

/** Without a header, each word shows what it is: `Carrier B3 H`, `B2 H 3`, `B2-D2`, `B2 C2 D2`. */
function entriesOf(lines: WordLine[]): Entry[] {
  const isNumbered = lines.every(({ words }, at) => words[0]?.replace(/\.$/, "") === `${at + 1}`);
  const listsEveryCell = lines.some(({ words }) => words.filter(readCellName).length > 2);
  const isPadded = lines.every(({ cells }) => cells.length === lines[0]?.cells.length);
  const entries = lines.map((line) => {
    const words = line.words.slice(Number(isNumbered && lines.length > 1));
    // Among first and last cells, one cell alone has lost its other end.
    const isOneCell = words.length === 1 && listsEveryCell;
    const fields: Fields = isOneCell ? [["cells", words.join()]] : fieldsOf(line, words);
    const has = ["name", "length"].map((wanted) => fields.some(([field]) => field === wanted));
    const ends = [!line.cells[0], !isPadded && !line.cells.at(-1), TITLE_WORD.test(words[0] ?? "")];
    return { line: line.line, fields, words, form: [...has, ...ends].join() };
  });
  // A slip can turn a ship into another, as `E3,h,3` into `E3,h3`. So all are written in one way,
  // but for those whose name vouches for their length.
  const [one, two, three = one] = entries.map(({ form }) => form);
  const usual = one === two ? one : three;
  const odd = entries.find(({ form, words }) => form !== usual && !words.some(readShipKind));
  if (odd) throw faultAt(odd, "odd-line");
  return entries;
}

function fieldsOf(line: Line, words: string[]): Fields {
  const place = words.findIndex(readCellName);
  // A word before the cell belongs to the name, unless it is a value that stands apart from it.
  const isNameWhole = proseOf(words[0] ?? "").length === 0 || readShipKind(words[0] ?? "") !== null;
  const isValue = (word: string): boolean =>
    (isNumber(word) || readDirection(word) !== null) &&
    (line.cells.length > 1 ? line.cells.includes(word) : isNameWhole);
  const [name, fields]: [string[], Fields] = [[], []];
  for (const [at, word] of words.slice(0, SAMPLE).entries()) {
    if (at < place && !isValue(word)) name.push(word);
    else if (readCellName(word)) fields.push(["cell", word]);
    else if (readShipKind(word)) fields.push(["name", word]);
    else fields.push([/^[+-]?\d/.test(word) ? "length" : "direction", word]);
  }
  // Two ranges on a line could pass for one ship, and a name such as `qB2` is a spoilt cell.
  const isDoubtful =
    /\d-[a-z]\d+[\s,;]+[a-z]\d+-/i.test(line.text) ||
    /^\W?[a-z]{0,2}\d+\D|^[a-z]{2}\d+$/i.test(name.at(-1) ?? "");
  if (place < 0 || fields.length < 2 || words.length > SAMPLE || isDoubtful) {
    throw faultAt(line, "not-a-ship");
  }
  // The first word counts by itself too, so that `Carrier oops C2 D2` must have five cells.
  if (name[0]) fields.push(["name", name.join(" ")], ["name", name[0]]);
  return fields;
}
