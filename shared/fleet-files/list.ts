/** Reads a fleet that has a ship on each line, under a header or without one. */
import { readCellName } from "../game/cell.ts";
import { notesOnNames, readEntries, type Entry } from "./fields.ts";
import { readColumnLabels } from "./grid-lines.ts";
import { isComment, isLikeAShip, isTitle, readHeader, wordLines } from "./list-lines.ts";
import type { Header, WordLine } from "./list-lines.ts";
import { skippedLines, type ReadingNote } from "./notes.ts";
import { excerpt, FileFault, type Expected, type Line, type Reading } from "./reading.ts";
import { checkCount, readShipList } from "./ship-list.ts";
import { proseIndex, readDirection, readField, readInteger, readShipKind } from "./words.ts";

const SHIP_LIST_FIELDS = ["row", "col", "direction", "length"];
const MAX_TITLE_LINES = 100;

/**
 * Nearly any short words could be taken for a grid's marks, so a file with numbers is a grid only
 * on good evidence. Otherwise a mistyped list would be read as some other fleet.
 */
export function isList(lines: Line[]): boolean {
  if (lines.some(readColumnLabels)) return false;
  const all = wordLines(lines);
  if (all.slice(0, MAX_TITLE_LINES).some(readHeader)) return true;
  const data = all.filter((line) => isLikeAShip(line));
  const count = (pattern: RegExp): number => data.filter(({ text }) => pattern.test(text)).length;
  const has = (pattern: RegExp): boolean => data.some(({ words }) => pattern.test(words.join(" ")));
  if (count(/\d/) === 0) return false;
  if (has(/(?:^| )-?\d+ -?\d+ [a-z]+ -?[1-9]/i)) return true;
  if (data.filter(({ words }) => words.some(readCellName)).length * 2 > data.length) return true;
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

export function readList(lines: Line[], expected: Expected): Reading {
  const all = wordLines(lines);
  const comments = lines.filter(isComment);
  const byCells = all.slice(-1).some(({ words }) => words.some(readCellName));
  const top = all.slice(0, MAX_TITLE_LINES);
  const start = top.findIndex((line, at) =>
    readHeader(line) ? !top.slice(at + 1, at + 2).some(readHeader) : isLikeAShip(line, byCells),
  );
  const first = all[start];
  if (!first) throw new FileFault(all[0]?.number ?? null, { code: "unknown-format" });
  const ownHeader = readHeader(first);
  const body = all.slice(ownHeader ? start + 1 : start);
  const titles = all.slice(0, start);
  const stray = titles.find((line) => !ownHeader && !isTitle(line, body.slice(0, MAX_TITLE_LINES)));
  if (stray) throw new FileFault(stray.number, { code: "not-a-ship", text: excerpt(stray.text) });

  const above = comments.filter(({ number }) => number < first.number);
  const hasCells = body.some(({ words }) => words.some(readCellName));
  const header = ownHeader ?? (hasCells ? null : headerInComments(above));
  const skipped = skippedLines(titles.length, comments.length);
  const fields = header?.fields.filter((_, at) => header.headings[at]) ?? [];
  const isStandard =
    fields.length <= 4 &&
    fields.every((field, at) => field === SHIP_LIST_FIELDS[at] || (!field && at > 1));
  // A ship list has numbers for its places, and points of the compass.
  const hasLetters = body.some(({ words }) =>
    words.some(
      (word, at) => /^[hv]/i.test(word) || (at < 2 && words.length > 3 && /^[a-z]$/i.test(word)),
    ),
  );
  if (header && (!isStandard || hasLetters)) return readTable(header, body, expected, skipped);
  if (hasCells) return readEntries(entriesOf(body), expected.fleet, [{ code: "list" }, ...skipped]);
  if (!header) [...titles, ...above].forEach(checkOrder);
  return readShipList(body, expected.requireCount, skipped);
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

function readTable(
  header: Header,
  body: WordLine[],
  { fleet }: Expected,
  skipped: ReadingNote[],
): Reading {
  const { headings, fields } = header;
  const count =
    body[0]?.words.length === 1 && readInteger(body[0].words[0] ?? "") !== null ? body[0] : null;
  const last = headings.findLastIndex(Boolean);
  const entries = body.slice(count ? 1 : 0).map(({ number: line, cells, words }): Entry => {
    const values = cells.filter(Boolean).length > 1 ? cells : words;
    return {
      line,
      fields: values.flatMap((text, at) => {
        const field = fields[at > last && fields[last] === "cells" ? last : at];
        if (text && !field && !headings[at]) {
          throw new FileFault(line, { code: "no-heading", text: excerpt(text) });
        }
        return text && field ? [[field, text]] : [];
      }),
    };
  });
  const known = headings.filter((_, at) => fields[at]);
  const unknown = headings.filter((heading, at) => heading && !fields[at]);
  const reading = readEntries(entries, fleet, [
    { code: "table" },
    ...notesOnNames(known, unknown),
    ...skipped,
  ]);
  if (count) checkCount(count.number, count.words[0] ?? "", entries.length);
  return reading;
}

/** Without a header, each word shows what it is: `Carrier B3 H`, `B2 H 3`, `B2-D2`, `B2 C2 D2`. */
function entriesOf(lines: WordLine[]): Entry[] {
  const [first, ...rest] = lines;
  if (first?.words.length === 1 && /^\d+$/.test(first.words[0] ?? "")) {
    const entries = rest.map((line) => entryOf(line, false));
    checkCount(first.number, first.words[0] ?? "", rest.length);
    return entries;
  }
  const numbered = lines.filter(({ words }, at) => words[0]?.replace(/\.$/, "") === `${at + 1}`);
  const isNumbered = numbered.length > 1 && numbered.length >= lines.length - 1;
  const byCells = lines.some(({ words }) => words.filter(readCellName).length > 1);
  return lines.map((line) =>
    entryOf(
      isNumbered && /^\d+\.?$/.test(line.words[0] ?? "")
        ? { ...line, words: line.words.slice(1) }
        : line,
      byCells,
    ),
  );
}

/** `byCells` is whether the file lists cells, so that one cell alone is a ship. */
function entryOf({ number: line, text, cells, words }: WordLine, byCells: boolean): Entry {
  const at = words.findIndex(readCellName);
  // Two ranges on a line are two ships, which could pass for one.
  if (at < 0 || /\d-[a-z]\d+[\s,;]+[a-z]\d+-/i.test(text)) {
    throw new FileFault(line, { code: "not-a-ship", text: excerpt(text) });
  }
  if (words.length === 1 && byCells) return { line, fields: [["cells", words[0] ?? ""]] };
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
  if (fields.length === 1) throw new FileFault(line, { code: "not-a-ship", text: excerpt(text) });
  // Before a list of cells, a word with a digit or of one letter may be a mistyped cell.
  const typo = name.find((word) => /^\S?\d+\S?$|^\S\S?$/.test(word) && !word.startsWith("#"));
  if (typo && byCells && name.length === 1)
    throw new FileFault(line, { code: "bad-cell", text: excerpt(typo) });
  return { line, fields: name.length > 0 ? [["name", name.join(" ")], ...fields] : fields };
}
