/** Reads a fleet that is listed: as numbers, as cells, or under a header that names its columns. */
import { readCellName } from "../game/cell.ts";
import { notesOnNames, readEntries, wholeNumber, type Entry } from "./fields.ts";
import { hasCell, isComment, isShip, isTitle, readHeader, SAMPLE } from "./list-lines.ts";
import type { Header, WordLine } from "./list-lines.ts";
import { skippedLines, type ReadingNote } from "./notes.ts";
import { excerpt, FileFault, isWholeFleet } from "./reading.ts";
import type { Expected, Fleet, Line, ListedShip, Reading } from "./reading.ts";
import { proseOf, readDirection, readField, readInteger, readShipKind } from "./words.ts";
import { TITLE_WORD, type Field } from "./words.ts";

/** The fields of a ship list. Headings that are not understood may stand for the last two. */
const USUAL_ORDER = /^,*row,col,(?:direction)?,(?:length|cells)?,*$/;

/** Bounds the work on named fields, which cost far more than a ship list's numbers. */
const MAX_ENTRIES = 1500;

const isNumber = (word = ""): boolean => readInteger(word) !== null;
const notAShip = ({ number, text }: Line): FileFault =>
  new FileFault(number, { code: "not-a-ship", text: excerpt(text) });

export function readList(file: Line[], lines: WordLine[], expected: Expected): Reading {
  const top = lines.slice(0, SAMPLE);
  const model = top.findLast(isShip) ?? top.findLast(({ text }) => /\d/.test(text)) ?? top[0];
  const hasBattleship = top.some((line) => isShip(line) && /battleship/i.test(line.text));
  const headerAt = top.findLastIndex((line) => {
    const fields = readHeader(line)?.fields;
    return fields && (fields.every(Boolean) || !isShip(line));
  });
  const start = top.findIndex((line, at) =>
    headerAt < 0
      ? !isTitle(line, model ?? line, hasBattleship)
      : at > headerAt || (at < headerAt && isShip(line)),
  );
  const [first, above] = [lines[start], lines[start - 1]];
  if (!first) throw new FileFault(lines[0]?.number ?? null, { code: "unknown-format" });
  const body = lines.slice(start);
  const comments = file.filter(isComment);
  const remarks = comments.filter(({ number }) => number < first.number).slice(-SAMPLE);
  const hasCells = body.some(hasCell);
  const ownHeader = above && start === headerAt + 1 ? readHeader(above) : null;
  const header =
    ownHeader ?? remarks.map(readHeader).findLast((h) => !hasCells && h?.fields.every(Boolean));
  const notes = skippedLines(start - Number(ownHeader !== null), comments.length);

  // A ship list has numbers for its places, and points of the compass.
  const hasLetters = body.some(
    ({ words }) => words.length > 3 && /^(?:\S+ )?[a-z] | [hv]/i.test(words.join(" ")),
  );
  if (header && ((hasLetters && !hasCells) || !USUAL_ORDER.test(header.fields.join()))) {
    // Under a header of numbers, one number alone may be a ship that was cut short, not a count.
    if (ownHeader && !hasCells && first.words.length === 1) throw notAShip(first);
    return readCounted(body, expected.fleet, (ships) => tableOf(header, ships, notes));
  }
  if (hasCells) {
    return readCounted(body, expected.fleet, (ships) => [
      entriesOf(ships),
      [{ code: "list" }, ...notes],
    ]);
  }
  // Under a header that is only partly understood, the usual order could mirror the fleet.
  const swapped = [...top.slice(0, start), ...remarks].find(({ text }) => {
    const [one, two, ...rest] = (text.slice(0, SAMPLE).match(/\p{L}+/gu) ?? []).map(readField);
    return (
      !header &&
      (one === "col" ||
        two === "row" ||
        (rest[0] === "direction" && rest.length === 1 && one !== "row")) &&
      rest.length < 4 &&
      rest.length > 0
    );
  });
  if (swapped) throw new FileFault(swapped.number, { code: "header-needed" });
  return readShipList(body, expected.requireCount, notes);
}

/** A count, then `row col direction length` for each ship, on any lines. */
function readShipList(lines: WordLine[], needsCount: boolean, notes: ReadingNote[]): Reading {
  const firstLine = lines[0]?.number ?? 1;
  if (lines.every(isInOtherOrder)) throw new FileFault(firstLine, { code: "header-needed" });
  const words = lines.flatMap(({ number, words }) => words.map((text) => ({ line: number, text })));
  // A number on a line of its own is a count even if the first ship then lacks a field.
  const isAlone = lines[0]?.words.length === 1 && lines[1]?.words.length !== 1;
  const count = isAlone || isNumber(words[2]?.text) ? words.shift()?.text : undefined;
  const stated = count === undefined ? null : wholeNumber(firstLine, count, "count");
  const ships: ListedShip[] = [];
  for (let at = 0; at < words.length; at += 4) {
    const [first, second, third, fourth] = words.slice(at, at + 4);
    const line = first?.line ?? 1;
    if (!first || !second || !third || !fourth)
      throw new FileFault(line, { code: "incomplete-ship" });
    const row = wholeNumber(line, first.text, "row");
    const col = wholeNumber(second.line, second.text, "col");
    // Programs that write H and V mostly put the column first, so those need a header.
    const direction = /^(?:[hv]|across)/i.test(third.text) ? null : readDirection(third.text);
    if (!direction) {
      const text = excerpt(third.text);
      throw new FileFault(third.line, { code: "bad-direction", directions: "compass", text });
    }
    ships.push({
      row,
      col,
      direction,
      length: wholeNumber(fourth.line, fourth.text, "length"),
      line,
    });
  }
  if (count !== undefined && (stated !== ships.length || stated === 0)) {
    throw new FileFault(firstLine, {
      code: "count-mismatch",
      text: excerpt(count),
      ships: ships.length,
    });
  }
  if (count === undefined && needsCount) throw new FileFault(firstLine, { code: "count-missing" });
  return {
    ships,
    nameCell: ({ row, col }) => ({ form: "row-column", row: `${row}`, col: `${col}` }),
    notes: [{ code: "list" }, { code: "row-first" }, { code: "from-zero" }, ...notes],
  };
}

/** Programs that write `1,1,3,H`, `Carrier 1 1 H` or `21,22,23` differ on what the numbers are. */
function isInOtherOrder({ words }: WordLine): boolean {
  const numbers = words.filter(isNumber).length;
  if (numbers < 2 || words.length < 3 || words.length > 6) return false;
  if (numbers === words.length || words.some(readShipKind)) return true;
  if (!isNumber(words[0])) return numbers > 2;
  return words.length === 4 && /^[\dhv]/i.test(words[2] ?? "");
}

type Entries = [Entry[], ReadingNote[]];

/** Reads ships under their count, if any. A wrong count is ignored only above a whole fleet. */
function readCounted(
  body: WordLine[],
  fleet: Fleet,
  read: (ships: WordLine[]) => Entries,
): Reading {
  const [text = "", more] = body[0]?.words ?? [];
  const count = more ? null : readInteger(text);
  const extra = body[MAX_ENTRIES + Number(count !== null)];
  if (extra) throw new FileFault(extra.number, { code: "too-many-ships", max: MAX_ENTRIES });
  const [entries, notes] = read(body.slice(count === null ? 0 : 1));
  const reading = readEntries(entries, fleet, notes);
  if (count === null || count === entries.length) return reading;
  const problem = { code: "count-mismatch", text: excerpt(text), ships: entries.length } as const;
  if (!isWholeFleet(reading.ships, fleet)) throw new FileFault(body[0]?.number ?? 1, problem);
  return { ...reading, notes: [...reading.notes, { code: "ignored", text: problem.text }] };
}

function tableOf(
  { headings, fields: named }: Header,
  lines: WordLine[],
  notes: ReadingNote[],
): Entries {
  // Beside a whole cell, its row and column say nothing new.
  const fields = named.map((f) =>
    named.includes("cell") && (f === "row" || f === "col") ? null : f,
  );
  const last = headings.findLastIndex(Boolean);
  const known = headings.filter((_, at) => fields[at]);
  const unknown = headings.filter((heading, at) => heading && !fields[at]);
  const entries = lines.map(({ number: line, text, cells, words }) => {
    const unframed = headings[0] && text.startsWith("|") ? cells.slice(1) : cells;
    const entry: Entry = { line, fields: [] };
    for (const [at, value] of (cells.filter(Boolean).length > 1 ? unframed : words).entries()) {
      const field = fields[at > last && fields[last] === "cells" ? last : at];
      // Programs number their rows in a first column with no heading.
      if (!value || (!field && (headings[at] || (at === 0 && isNumber(value))))) continue;
      const isLength = field ? field === "cells" && at <= last : readShipKind(words[0] ?? "");
      if (isLength && isNumber(value)) entry.fields.push(["length", value]);
      else if (field) entry.fields.push([field, value]);
      else if (proseOf(value).length > 0 && !readDirection(value) && !readShipKind(value))
        unknown.push(value);
      else throw new FileFault(line, { code: "no-heading", text: excerpt(value) });
    }
    return entry;
  });
  return [entries, [{ code: "table" }, ...notesOnNames(known, unknown), ...notes]];
}

/** Without a header, each word shows what it is: `Carrier B3 H`, `B2 H 3`, `B2-D2`, `B2 C2 D2`. */
function entriesOf(lines: WordLine[]): Entry[] {
  const numbered = lines.filter(({ words }, at) => words[0]?.replace(/\.$/, "") === `${at + 1}`);
  const isNumbered = numbered.length >= Math.max(2, lines.length - 1);
  const listsEveryCell = lines.some(({ words }) => words.filter(readCellName).length > 2);
  const entries = lines.map((line): Entry => {
    const words = line.words.slice(Number(isNumbered && /^\d+\.?$/.test(line.words[0] ?? "")));
    // Among first and last cells, one cell alone has lost its other end.
    if (words.length !== 1 || !listsEveryCell) return entryOf(line, words);
    return { line: line.number, fields: [["cells", words.join()]] };
  });
  const odd = findOddLine(lines, entries);
  if (odd) throw new FileFault(odd.number, { code: "odd-line" });
  return entries;
}

/**
 * A slip can turn a ship into another, as `E3,h,3` into `E3,h3`. It shows as the one line whose
 * form differs from all the rest. A ship's name vouches for its line, since it fixes the length.
 */
function findOddLine(lines: WordLine[], entries: Entry[]): Line | undefined {
  if (lines.length < 3) return undefined;
  const isPadded = lines.every(({ cells }) => cells.length === lines[0]?.cells.length);
  const forms = lines.map(({ text, cells: all, words }, at) => {
    const cells = text.startsWith("|") ? all.slice(1, -1) : all;
    const has = (wanted: Field): boolean =>
      entries[at]?.fields.some(([f]) => f === wanted) ?? false;
    const isTitled = TITLE_WORD.test(words[0] ?? "");
    return [has("name"), has("length"), isTitled, !cells[0], !isPadded && !cells.at(-1)].join();
  });
  const usual = forms[0] === forms[1] ? forms[0] : forms[2];
  const [odd, another] = lines.filter((_, at) => forms[at] !== usual);
  return another || odd?.words.some(readShipKind) ? undefined : odd;
}

function entryOf(line: Line, words: string[]): Entry {
  const place = words.findIndex(readCellName);
  // Two ranges on a line are two ships, which could pass for one.
  if (place < 0 || /\d-[a-z]\d+[\s,;]+[a-z]\d+-/i.test(line.text)) throw notAShip(line);
  // A word before the cell belongs to the name, unless it is a value that stands apart from it.
  const isNameWhole = proseOf(words[0] ?? "").length === 0 || readShipKind(words[0] ?? "") !== null;
  const isValue = (word: string): boolean =>
    (isNumber(word) || readDirection(word) !== null) &&
    (line.cells.length > 1 ? line.cells.includes(word) : isNameWhole);
  const name: string[] = [];
  const fields: Entry["fields"] = [];
  for (const [at, word] of words.entries()) {
    if (at < place && !isValue(word)) name.push(word);
    else if (readCellName(word)) fields.push(["cell", word]);
    else if (readShipKind(word)) fields.push(["name", word]);
    else fields.push([/^[+-]?\d/.test(word) ? "length" : "direction", word]);
  }
  // In `Carrier oops C2 D2`, the name still gives the length.
  if (name.length > 1) fields.push(["name", name[0] ?? ""]);
  // A name with a cell in it, as `qB2`, is a spoilt cell.
  if (
    words.length - name.length === 1 ||
    words.length > SAMPLE ||
    /^\W?[a-z]{0,2}\d+\D|^[a-z]{2}\d+$/i.test(name.at(-1) ?? "")
  )
    throw notAShip(line);
  return {
    line: line.number,
    fields: name.length > 0 ? [["name", name.join(" ")], ...fields] : fields,
  };
}
