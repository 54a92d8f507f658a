/** Tells what each line of a grid's file is: a comment, a rule, a title, the labels or a row. */
import { LIMITS } from "../core/limits.ts";
import { columnLetter } from "../game/cell.ts";
import { skippedLines, type ReadingNote } from "./notes.ts";
import { excerpt, FileFault, type Line } from "./reading.ts";
import { lineOf, MAX_ROW_LENGTH } from "./text.ts";
import { isCaption, proseIndex } from "./words.ts";

export interface ColumnLabel {
  text: string;
  /** Where it starts in its line. */
  index: number;
}

export interface GridLines {
  /** Empty ones included. */
  rows: Line[];
  top: Line | undefined;
  labels: ColumnLabel[];
  skipped: ReadingNote[];
}

/** Room for the largest board with a rule and a blank line after each row. */
const MAX_LINES = 4 * LIMITS.maxSize;
export const FIRST_LABELS = ["0", "1", "A"];

export function hasContent({ text }: Line): boolean {
  return /[^\s,;|"]/.test(text);
}

export function findGridLines(file: Line[]): GridLines {
  const huge =
    file.find(({ text }) => text.length > MAX_ROW_LENGTH) ?? file.filter(hasContent)[MAX_LINES];
  if (huge) throw new FileFault(huge.number, { code: "grid-too-large", maxSize: LIMITS.maxSize });
  const uncommented = file.flatMap(withoutComment);
  const written = uncommented.filter(hasContent);
  const titles = written.findIndex((line, at) => !isTitle(line, written[at + 1]));
  if (titles < 0) throw new FileFault(written[0]?.number ?? null, { code: "unknown-format" });
  const skipped = skippedLines(titles, file.length - uncommented.length);
  const lines = withoutRules(
    uncommented.filter(({ number }) => number > (written[titles - 1]?.number ?? 0)),
  );

  const filled = lines.filter(hasContent);
  const note = filled.find(
    (row, at) => proseIndex(row.text) >= 0 && isTitle(row, filled[at + 1], filled[at - 1]),
  );
  if (note) throw new FileFault(note.number, { code: "not-a-row", text: excerpt(note.text) });
  // Ships marked A to E may lie side by side, but then the next row has the same marks.
  const isRepeated = ({ text }: Line, at: number): boolean =>
    [filled[at - 1], filled[at + 1]].some((other) => other?.text === text);
  const tops = filled.filter((line, at) => readColumnLabels(line) && !isRepeated(line, at));
  // The solo game shows an empty board before the output of `view ships`.
  const top = tops.at(-1);
  const above = filled.filter((row) => row.number < (top?.number ?? 0) && !tops.includes(row));
  const stray = above.find(({ text }) => !/^\d+ [ -]+$/.test(text));
  if (top && stray)
    throw new FileFault(top.number, { code: "labels-below-row", otherLine: stray.number });
  const rows = lines.filter(({ number }) => number > (top?.number ?? 0));
  return { rows, top, labels: (top && readColumnLabels(top)) ?? [], skipped };
}

/** The label that is `offset` places after the first. After Z comes AA, as in a spreadsheet. */
export function labelAfter(first: string, offset: number): string {
  if (first !== "A") return String(Number(first) + offset);
  return columnLetter(Math.floor(offset / 26) - 1) + columnLetter(offset % 26);
}

/** The labels, if the line is a grid's top: A, B, C or numbers from 0 or 1, after any corner. */
export function readColumnLabels({ text }: Line): ColumnLabel[] | null {
  if (text.length < LIMITS.minSize || text.length > MAX_ROW_LENGTH) return null;
  const line = text.toUpperCase().replaceAll('"', "");
  const find = (label: RegExp): ColumnLabel[] =>
    Array.from(line.matchAll(label), ({ 0: text, index }) => ({ text, index }));
  const words = find(/[^\s,;|]+/g);
  const isPacked = words.length === 1;
  for (const labels of isPacked ? [find(/[^\s,;|]/g)] : [words, words.slice(1)]) {
    const first = labels[0]?.text ?? "";
    if (labels.length < LIMITS.minSize || !FIRST_LABELS.includes(first)) continue;
    // Packed labels have room only for the last digit.
    const fits = ({ text }: ColumnLabel, at: number): boolean =>
      text === labelAfter(first, at).slice(isPacked ? -1 : 0);
    if (labels.every(fits))
      return labels.map(({ index }, at) => ({ text: labelAfter(first, at), index }));
  }
  return null;
}

/** `#` is a common mark for ships too, so it starts a comment only before words. */
function withoutComment(line: Line): Line[] {
  const { number, text } = line;
  const hash = text.indexOf("#");
  if (hash < 0 || readColumnLabels(line)) return [line];
  const prose = proseIndex(text.slice(hash));
  if (prose < 0) return /^\s*#+ (?!([a-z])\1+\b)[^\s#,;|]{2}/i.test(text) ? [] : [line];
  const before = text.slice(0, text.lastIndexOf("#", hash + prose));
  if (/^[\s"]*#*$/.test(before)) return [];
  // Marks that run on from a # with no space on either side are a row: `..#ABC`.
  return /[\s,;]$/.test(before) ? [lineOf(number, before.trimEnd())] : [line];
}

/** Letters side by side are a row, not a word, if each belongs to a ship or they lie in water. */
function isTitle(line: Line, next: Line | undefined, previous?: Line): boolean {
  if (readColumnLabels(line)) return false;
  if (isCaption(line.text)) return true;
  const [text = "", below = "", above = ""] = [line, next, previous].map((each) =>
    each?.text.toUpperCase(),
  );
  const isOverLabels = next !== undefined && readColumnLabels(next) !== null;
  if (proseIndex(text) < 0) return isOverLabels && /^[^\d.~_-]|^\d{4}/.test(text.trim());
  if (isOverLabels) return true;
  // A row with a word typed into it is still a row.
  const words = text.match(/[^\s,;|"]+/g) ?? [];
  const marks = words.filter((word) => word.length === 1).length;
  if (
    marks > 2 * (words.length - marks) ||
    (line.cells.length >= LIMITS.minSize && line.cells.some((cell) => cell.length === 1))
  )
    return false;
  const isPacked = words.length === 1 && [below.length, above.length].includes(text.length);
  if (
    isPacked
      ? /[._~0-]|([^,;])\1\1/.test(text)
      : /^(?:\s*\d{1,3}\s+)?\S*(?:[._~0-]{2}|WWW)\S*$/.test(text) && !/\d{4}/.test(text)
  )
    return false;
  return Array.from(text.matchAll(/\p{L}/gu)).some(
    ({ 0: letter, index }) =>
      ![text[index - 1], text[index + 1], below[index], above[index]].includes(letter),
  );
}

/** Drops a table's rules, banners of `#`, and the solo game's prompt. */
function withoutRules(lines: Line[]): Line[] {
  const isDashes = (text: string): boolean => /^[\s|:-]+$/.test(text) && text.includes("--");
  const isBanner = (text: string): boolean => /^\s*#{6,}\s*$/.test(text);
  const others = lines.map(({ text }) => text).filter((text) => !isDashes(text) && !isBanner(text));
  const used = (pattern: RegExp): boolean => others.some((text) => pattern.test(text));
  const dashesAreRules = used(/\|/) || (used(/[._~0]/) && !used(/-/));
  const [dashesAreWater, hashesAreShips] = [used(/\w-|-\w/), used(/#/) || !used(/[\p{L}1-9*]/u)];
  return lines.filter(({ text }) => {
    if (isDashes(text)) return !dashesAreRules || (text.includes("|") && dashesAreWater);
    if (isBanner(text)) return hashesAreShips;
    const isRule =
      /^[\s|:+=\u2500-\u257f-]+$/.test(text) && /\+--|-\+-\+|==|[\u2500-\u257f]/.test(text);
    return !isRule && text.trim() !== ">";
  });
}
