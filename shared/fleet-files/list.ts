/** Reads a fleet that has a ship on each line, under a header or without one. */
import { readCellName } from "../game/cell.ts";
import { readEntries, type Entry } from "./fields.ts";
import { readColumnLabels } from "./grid-lines.ts";
import { hasCell, isComment, isLikeAShip, isTitle, readHeader, wordLines } from "./list-lines.ts";
import type { Header, WordLine } from "./list-lines.ts";
import { skippedLines } from "./notes.ts";
import { excerpt, FileFault, type Expected, type Line, type Reading } from "./reading.ts";
import { checkCount, countOf, readShipList } from "./ship-list.ts";
import { readTable } from "./table.ts";
import {
  hasTitleWord,
  isCaption,
  proseIndex,
  readDirection,
  readField,
  readInteger,
  readShipKind,
} from "./words.ts";

const SHIP_LIST_FIELDS = ["row", "col", "direction", "length"];
const MAX_TITLE_LINES = 100;

/**
 * Nearly any short words could be taken for a grid's marks, so a file with numbers is a grid only
 * on good evidence. Otherwise a mistyped list would be read as some other fleet.
 */
export function isList(lines: Line[]): boolean {
  const all = wordLines(lines);
  if (listsIndexes(all)) throw new FileFault(all[0]?.number ?? null, { code: "bare-numbers" });
  if (lines.some(readColumnLabels)) return false;
  const top = all.slice(0, MAX_TITLE_LINES).map(readHeader);
  const header = top.findLast(Boolean);
  // A grid may have been pasted under the header of a ship list.
  const fitting = all.filter(({ cells }) => cells.length === SHIP_LIST_FIELDS.length);
  if (header && (!isOfShipList(header) || fitting.length * 2 > all.length)) return true;
  const isTitled = lines.length > 1 && hasTitleWord(all[0]?.text ?? "");
  const data = all
    .slice(isTitled ? 1 : 0)
    .filter((line) => isLikeAShip(line) || (proseIndex(line.text) < 0 && !isCaption(line.text)));
  const count = (pattern: RegExp): number => data.filter(({ text }) => pattern.test(text)).length;
  const has = (pattern: RegExp): boolean => data.some(({ words }) => pattern.test(words.join(" ")));
  if (count(/\d/) === 0) return false;
  if (has(/(?:^| )-?\d+ -?\d+ [a-z]+ -?[1-9]/i)) return true;
  if (data.filter(hasCell).length * 2 > data.length) return true;
  // A # may be a mark here, so each line counts whole.
  const mostlyOneMark = lines.filter(({ text }) => {
    if (/^# |^#+$/.test(text.trim())) return false;
    const marks = (text.match(/-1|[^\s,;|"]/gu) ?? []).sort();
    const middle = marks[marks.length >> 1];
    return marks.length >= 5 && marks.filter((mark) => mark === middle).length * 2 > marks.length;
  });
  if (mostlyOneMark.length >= 3) return false;
  if (has(/(?:^| )-?\d+ -?\d+ [neswhv]/i)) return true;
  const withGaps = data.filter(({ cells }) => {
    const gap = cells.indexOf("", 1);
    return gap > 0 && cells.slice(gap).some(Boolean);
  });
  const indented = count(/^[,;\t] ?"?\w/);
  return count(/[._~-](?!\d).?[._~-]/) * 2 <= data.length && withGaps.length + indented < 2;
}

/** Lines such as `21,22,23`, whose numbers step evenly and are too large for a grid's marks. */
function listsIndexes(lines: WordLine[]): boolean {
  if (!lines.every(({ text }) => /^[\d\s,;]+$/.test(text))) return false;
  const runs = lines.filter(({ words }) => {
    const [first = 0, second = 0] = words.map(Number);
    const step = words.length > 2 ? second - first : 1;
    return second > 10 && words.every((word, at) => word === `${first + at * step}`);
  });
  return runs.length > 1;
}

/** Whether the header names the fields of a ship list, in their order. */
function isOfShipList({ headings, fields }: Header): boolean {
  const named = fields.filter((_, at) => headings[at]);
  const fits = named.every((field, at) => field === SHIP_LIST_FIELDS[at] || (!field && at > 1));
  return fits && named.length <= SHIP_LIST_FIELDS.length;
}

export function readList(lines: Line[], expected: Expected): Reading {
  const all = wordLines(lines);
  const comments = lines.filter(isComment);
  // The last line may be the faulty one.
  const model =
    all.slice(-2).findLast((line, at) => hasCell(line) && (at > 0 || all.length > 3)) ?? all.at(-1);
  const top = all.slice(0, MAX_TITLE_LINES);
  // The header of a ship list says nothing of `Carrier,B3,H`.
  const isNamed = model?.words.length === 3 && hasCell(model);
  const headers = top
    .map(readHeader)
    .map((header) => (header && isNamed && isOfShipList(header) ? null : header));
  const start = top.findIndex((line, at) =>
    headers[at] ? !headers[at + 1] : isLikeAShip(line, model),
  );
  const first = all[start];
  if (!first) throw new FileFault(all[0]?.number ?? null, { code: "unknown-format" });
  const ownHeader = headers[start];
  const body = all.slice(ownHeader ? start + 1 : start);
  const titles = all.slice(0, start);
  const sample = body.slice(0, MAX_TITLE_LINES);
  const stray = titles.find((line) => !ownHeader && !isTitle(line, sample));
  if (stray) throw notAShip(stray);

  const above = comments.filter(({ number }) => number < first.number);
  const hasCells = body.some(hasCell);
  const header = ownHeader ?? (hasCells ? null : headerInComments(above));
  const skipped = skippedLines(titles.length, comments.length);
  // A ship list has numbers for its places, and points of the compass.
  const hasLetters = body.some(({ words }) =>
    words.some(
      (word, at) => /^[hv]/i.test(word) || (at < 2 && words.length > 3 && /^[a-z]$/i.test(word)),
    ),
  );
  if (header && (!isOfShipList(header) || hasLetters))
    return readTable(header, body, expected.fleet, skipped);
  if (hasCells) return readEntries(entriesOf(body), expected.fleet, [{ code: "list" }, ...skipped]);
  if (!header) [...titles, ...above].forEach(checkOrder);
  return readShipList(body, expected.requireCount, skipped);
}

function notAShip({ number, text }: Line): FileFault {
  return new FileFault(number, { code: "not-a-ship", text: excerpt(text) });
}

function headerInComments(comments: Line[]): Header | null {
  const headers = comments.slice(-MAX_TITLE_LINES).map(readHeader);
  return headers.findLast((header) => header?.fields.every(Boolean)) ?? null;
}

/** Under a header that is only partly understood, the usual order could mirror the fleet. */
function checkOrder({ number, text }: Line): void {
  const words = text.match(/\p{L}+/gu) ?? [];
  const isMisplaced = (word: string, at: number): boolean => readField(word) === ["col", "row"][at];
  if (words.length === 4 && words.some(isMisplaced))
    throw new FileFault(number, { code: "header-needed" });
}

/** Without a header, each word shows what it is: `Carrier B3 H`, `B2 H 3`, `B2-D2`, `B2 C2 D2`. */
function entriesOf(body: WordLine[]): Entry[] {
  const count = countOf(body);
  const lines = withoutNumbering(body.slice(count ? 1 : 0));
  // Among first and last cells, one cell alone has lost its other end.
  const listsEveryCell = lines.some(({ words }) => words.filter(readCellName).length > 2);
  const entries = lines.map((line) => entryOf(line, listsEveryCell));
  if (count) checkCount(count, entries.length);
  // A name on one line alone may be a mistyped cell, and "Room A1-A3" may be a title.
  const names = entries.map(({ fields }) => fields.find(([field]) => field === "name")?.[1] ?? "");
  for (const isOdd of [(name: string) => name !== "", hasTitleWord]) {
    const [odd, another] = lines.filter((_, at) => isOdd(names[at] ?? ""));
    if (odd && !another && lines.length > 1 && !odd.words.some(readShipKind)) throw notAShip(odd);
  }
  return entries;
}

function withoutNumbering(lines: WordLine[]): WordLine[] {
  const numbered = lines.filter(({ words }, at) => words[0]?.replace(/\.$/, "") === `${at + 1}`);
  if (numbered.length < Math.max(2, lines.length - 1)) return lines;
  return lines.map((line) =>
    /^\d+\.?$/.test(line.words[0] ?? "") ? { ...line, words: line.words.slice(1) } : line,
  );
}

function entryOf(source: WordLine, listsEveryCell: boolean): Entry {
  const { number: line, text, cells, words } = source;
  const at = words.findIndex(readCellName);
  // Two ranges on a line are two ships, which could pass for one.
  if (at < 0 || /\d-[a-z]\d+[\s,;]+[a-z]\d+-/i.test(text)) throw notAShip(source);
  if (words.length === 1 && listsEveryCell) return { line, fields: [["cells", words[0] ?? ""]] };
  const isValue = (word: string): boolean => (readInteger(word) ?? readDirection(word)) !== null;
  // A word before the cell belongs to the name, unless it is a value that stands apart from it.
  const isApart = (word: string): boolean =>
    cells.length > 1
      ? cells.includes(word)
      : proseIndex(words[0] ?? "") < 0 || readShipKind(words[0] ?? "") !== null;
  const name: string[] = [];
  const fields: Entry["fields"] = [];
  for (const [index, word] of words.entries()) {
    if (index < at && !(isValue(word) && isApart(word))) name.push(word);
    else if (readCellName(word)) fields.push(["cell", word]);
    else if (readShipKind(word)) fields.push(["name", word]);
    else fields.push([/^[+-]?\d/.test(word) ? "length" : "direction", word]);
  }
  if (fields.length === 1) throw notAShip(source);
  return { line, fields: name.length > 0 ? [["name", name.join(" ")], ...fields] : fields };
}
