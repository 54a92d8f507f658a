/** Tells what each line of a grid's file is: a comment, a rule, a title, the labels or a row. */
import { LIMITS } from "../core/limits.ts";
import { columnLetter } from "../game/cell.ts";
import { skippedLines, type ReadingNote } from "./notes.ts";
import { excerpt, FileFault, type Line } from "./reading.ts";
import { lineOf, MAX_ROW_LENGTH } from "./text.ts";
import { hasTitleWord, isCaption, proseIndex } from "./words.ts";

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
    uncommented.length < file.length,
  );

  const filled = lines.filter(hasContent);
  const saved = lines.filter(({ text }) => text !== "");
  const word = filled.find((row, at) => hasWord(row, filled[at + 1], filled[at - 1]));
  const note = word ?? scrapOf(saved) ?? scrapOf(saved.toReversed());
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

/** The first line, if it is a scrap such as `1` or `ok` beside rows that are all written in full. */
function scrapOf([first, ...others]: Line[]): Line | undefined {
  const scrap = first?.text ?? "";
  if (!/^([a-z1-9])(?!\1)\w?$/i.test(scrap)) return undefined;
  const rest = others.filter((line) => !readColumnLabels(line));
  const widths = new Set(rest.map(({ cells, text }) => (cells.length > 1 ? cells : text).length));
  const [width = 0] = widths;
  const starts = new Set(rest.map(({ text }) => /^\w*/.exec(text)?.[0]));
  // A short row may end a ship, or hold only its label.
  const neighbour = rest[0]?.text ?? "";
  const isLabel = starts.size === rest.length && /^\d/.test(scrap) === /^\d/.test(neighbour);
  const mayBeRow = isLabel || neighbour.startsWith(scrap.charAt(0));
  const isFull = widths.size === 1 && Math.min(width, rest.length) >= LIMITS.minSize;
  return isFull && (!mayBeRow || rest.length >= width) ? first : undefined;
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
  const after = text.slice(before.length + 1);
  // A word that was typed into a row must not make a comment of the ship before it.
  if (line.cells.length >= LIMITS.minSize && /^"? *[,;|\t]/.test(after)) return [line];
  if (/^ +\S+(?: +[#._~0-]){2,} *$/.test(after)) return [line];
  if (/^[\s"]*#*$/.test(before) && before.split("\t").length < LIMITS.minSize) return [];
  // Marks that run on from a # with no space on either side are a row: `..#ABC`.
  return /[\s,;]$/.test(before) ? [lineOf(number, before.replace(/(?<! ) +$/, ""))] : [line];
}

/** Letters side by side are a row, not a word, if each belongs to a ship or they lie in water. */
function isTitle(line: Line, next: Line | undefined, previous?: Line): boolean {
  if (readColumnLabels(line)) return false;
  if (isCaption(line.text)) return true;
  const isOverLabels = next !== undefined && readColumnLabels(next) !== null;
  if (proseIndex(line.text) < 0) return isOverLabels && /^[^\d.~_-]|^\d{4}/.test(line.text.trim());
  if (isOverLabels) return true;
  return !isRowWithWord(line, next, previous) && loneLetters(line, next, previous).length > 0;
}

/** A row with a word typed into it is still a row. */
function isRowWithWord({ text, cells }: Line, next?: Line, previous?: Line): boolean {
  const words = text.match(/[^\s,;|"]+/g) ?? [];
  const marks = words.filter((word) => word.length === 1).length;
  if (marks === 1 && hasTitleWord(cells[0] ?? "") && cells.length > 1) return false;
  if (marks > 2 * (words.length - marks)) return true;
  if (/^ *0 /.test(text) && /^ *1 /.test(next?.text ?? "")) return true;
  if (cells.length >= LIMITS.minSize && cells.some((cell) => cell.length === 1)) return true;
  if (words.length === 1 && [next, previous].some((other) => other?.text.length === text.length)) {
    return /[._~0-]|([^,;])\1\1/i.test(text);
  }
  const shared = Array.from(text).filter(
    (mark) => /[^\s,;|"]/.test(mark) && next?.text.includes(mark),
  );
  if (words.length === 1 && shared.length * 2 > text.length && next && proseIndex(next.text) < 0)
    return true;
  return /^(?:\s*\d{1,3}\s+)?\S*(?:[._~0-]{2}|WWW)\S*$/i.test(text) && !/\d{4}/.test(text);
}

/** Where the line has a letter that no neighbour shares, so that it could only be a ship of one cell. */
function loneLetters(...lines: (Line | undefined)[]): number[] {
  const [text = "", below = "", above = ""] = lines.map((line) => line?.text.toUpperCase());
  return Array.from(text.matchAll(/\p{L}/gu), ({ index }) => index).filter(
    (at) => ![text[at - 1], text[at + 1], below[at], above[at]].includes(text[at]),
  );
}

/** Whether a line among the rows has a word, and not just marks side by side. */
function hasWord(line: Line, next?: Line, previous?: Line): boolean {
  if (proseIndex(line.text) >= 0 && isTitle(line, next, previous)) return true;
  if (line.cells.length > 1 || readColumnLabels(line) || (next && readColumnLabels(next)))
    return false;
  const lone = loneLetters(line, next, previous);
  return lone.some(
    (at, index) => lone[index - 1] === at - 1 && /\p{Ll}/u.test(line.text.charAt(at)),
  );
}

/** Drops a table's rules, banners of `#`, and the solo game's prompt. */
function withoutRules(lines: Line[], hasComments: boolean): Line[] {
  const isDashes = (text: string): boolean => /^[\s|:-]+$/.test(text) && text.includes("--");
  const isHashes = (text: string): boolean => /^#+$/.test(text.trim());
  const others = lines
    .map(({ text }) => text)
    .filter((text) => text && !isDashes(text) && !isHashes(text));
  const used = (pattern: RegExp): boolean => others.some((text) => pattern.test(text));
  const dashesAreRules = used(/\|/) || (used(/[._~0]/) && !used(/-/));
  const dashesAreWater = used(/\w-|-\w/);
  const hashesAreShips = used(/#/) || !used(/[\p{L}1-9*]/u);
  // Where each ship has a mark of its own, `###` may be one, if the rows are packed and it is needed.
  const isSquare = others.every((text) => text.length === others.length);
  const hashes = lines.filter(({ text }) => isHashes(text));
  const isAlone = hashes.length === 1 && hashes[0]?.text.trim() === "#";
  const mayBeShip =
    !hasComments && !isAlone && !isSquare && !used(/[,;\t|]|[._~0W] +[._~0W] |^ ?\d+ /);
  return lines.filter(({ text }) => {
    if (isDashes(text)) return !dashesAreRules || (text.includes("|") && dashesAreWater);
    if (isHashes(text))
      return hashesAreShips || (mayBeShip && text.trim().length <= LIMITS.maxShipLength);
    const isRule =
      /^[\s|:+=\u2500-\u257f-]+$/.test(text) && /\+--|-\+-\+|==|[\u2500-\u257f]/.test(text);
    return !isRule && text.trim() !== ">";
  });
}
