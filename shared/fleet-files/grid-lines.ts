/** Sorts the lines of a grid into comments, rules, titles, column labels and rows. */
import { LIMITS } from "../core/limits.ts";
import { faultAt, FileFault, labelAfter, tooMany } from "./reading.ts";
import { lineOf, type Line } from "./text.ts";
import { isCaption, proseOf } from "./words.ts";

/** The line of column labels, with each label and where it starts in the line. */
export type Top = Line & { labels: { text: string; index: number }[] };

interface GridLines {
  titles: Line[];
  comments: number;
  top: Top | undefined;
  /** With the blank lines among them. */
  rows: Line[];
}

/** Room for the largest board, with its labels and a rule after each row. */
const [MAX_LINES, MAX_LINE_LENGTH] = [4 * LIMITS.maxSize, 20 * LIMITS.maxSize];
const HASH = /^(.*?)(?<![^\s,;"])#+(?! #)(?= |\p{L})(.*)/u;
const ONE_WORD =
  /^(?: +(?:a )?|(?=.\p{Ll}{2}))(?!(.)\1)[\p{L}\d]{2,}(?: \p{L}{2}|[.:!]?(?: [1-9]\d*)?[\s",;]*$)/u;

export const hasContent = ({ text }: { text: string }): boolean => /[^\s,;|"]/.test(text);

export function findGridLines(file: Line[]): GridLines {
  const long = file.find(({ text }) => text.length > MAX_LINE_LENGTH);
  const huge = long ?? file.filter(hasContent)[MAX_LINES];
  if (huge) throw tooMany(huge.line, LIMITS.maxSize, "rows");
  const uncommented = file.flatMap(withoutComment);
  const lines = withoutRules(uncommented, uncommented.length < file.length);
  const filled = lines.filter(hasContent);
  // The last labels count, as the solo game shows an empty board before that of `view ships`.
  // Ships marked A to E may lie side by side, but then the next row has the same marks.
  const isRepeated = ({ text }: Line, at: number): boolean =>
    text === filled[at - 1]?.text || text === filled[at + 1]?.text;
  const tops = filled.map((line, at) =>
    isRepeated(line, at) ? undefined : readColumnLabels(line),
  );
  const top = tops.findLast(Boolean);
  const strays = filled.map(({ text }, at) => (isCaption(text) ? 1 : strayLetters(filled, at)));
  const start = top ? tops.indexOf(top) : strays.indexOf(0);
  if (start < 0) throw new FileFault(filled[0]?.line ?? null, { code: "unknown-format" });
  const titles: Line[] = [];
  for (const [at, line] of filled.entries()) {
    const stray = strays[at] ?? 0;
    if (at > start && line.cells.length === 1 && stray > 1) throw faultAt(line, "not-a-row");
    if (at >= start || tops[at] || /^\d+ [ -]+$/.test(line.text)) continue;
    if (top && !stray && /(?:[^\s,;].*){4}|(\S)\W*\1/.test(line.text))
      throw faultAt(top, "bad-labels");
    titles.push(line);
  }
  const rows = lines.filter(({ line }) => line > ((top ?? titles.at(-1))?.line ?? 0));
  return { titles, comments: file.length - uncommented.length, top, rows };
}

/** The letters of a line's words that no neighbour shares, as the cells of a ship would. */
function strayLetters(lines: Line[], row: number): number {
  const [above = "", text = "", below = ""] = [row - 1, row, row + 1].map((at) => lines[at]?.text);
  const plain = text.replace(/(.)\1{2,}/g, ({ length }) => " ".repeat(length));
  const stray = new Set<string>();
  for (const { 0: word, index } of plain.matchAll(/\p{L}{3,}|\p{Lo}{2}|^p[12]\b/giu)) {
    for (const [at, mark] of word.split("").entries()) {
      const around = [word[at - 1], word[at + 1], above[index + at], below[index + at]];
      if (!around.includes(mark)) stray.add(mark);
    }
  }
  return stray.size;
}

/** Column labels are A, B, C or numbers from 0 or 1, after any corner. */
export function readColumnLabels(line: Line): Top | undefined {
  if (line.text.length > MAX_LINE_LENGTH || !/A\W*B\W*C|1\W*2\W*3/i.test(line.text)) return;
  const plain = line.text.toUpperCase().replaceAll('"', "");
  const isPacked = plain.match(/[^\s,;|]+/g)?.length === 1;
  const matches = plain.matchAll(isPacked ? /[^\s,;|]/g : /[^\s,;|]+/g);
  const words = Array.from(matches, ({ 0: text, index }) => ({ text, index }));
  // Packed labels have room only for the last digit.
  const countsUp = (labels: Top["labels"], first = labels[0]?.text ?? ""): boolean =>
    /^[01A]$/.test(first) &&
    labels.length >= LIMITS.minSize &&
    labels.every(({ text }, at) => text === labelAfter(first, at).slice(isPacked ? -1 : 0));
  const labels = (isPacked ? [words] : [words, words.slice(1)]).find((each) => countsUp(each));
  return labels && { ...line, labels };
}

/** `#` is also a mark, so it starts a comment only before two words, or one word and no marks. */
function withoutComment(line: Line): Line[] {
  const [, before, after = ""] = HASH.exec(line.text) ?? [];
  const isWords = ONE_WORD.test(after) || proseOf(after).length > 1;
  if (before === undefined || !isWords || readColumnLabels(line)) return [line];
  const isAlone = /^[\s"]*$/.test(before) && !before.includes("\t\t");
  return isAlone ? [] : [lineOf(line.line, before.replace(/(?<! ) +$/, ""))];
}

/** Drops a table's rules, banners of `#`, and the solo game's prompt, unless they could be rows. */
function withoutRules(lines: Line[], hasComments: boolean): Line[] {
  const isDashes = (text: string): boolean => /^[\s|:-]+$/.test(text) && text.includes("--");
  const texts = lines.map(({ text }) => text).filter((text) => proseOf(text).length === 0);
  const rows = texts.filter((text) => !isDashes(text) && !/^\s*#+\s*$/.test(text)).join("\n");
  const hasOtherWater = /[._~0|,;]/.test(rows) && !/[^\s|]-|-[^\s|]/.test(rows);
  const dashesAreRules = hasOtherWater && (rows.includes("|") || !rows.includes("-"));
  const hashesAreShips = rows.includes("#") || !/[\p{L}1-9*]/u.test(rows);
  const hasBanners = /[,;\t|]|[._~0] [._~0] /.test(rows) || (hasComments && hasOtherWater);
  return lines.filter(({ text }) => {
    if (isDashes(text)) return !dashesAreRules;
    if (/^(?:#|#{6,})\s*$/.test(text) || (hasBanners && /^#+\s*$/.test(text)))
      return hashesAreShips;
    const isDrawn = /\+--|-\+-\+|==|[\u2500-\u257f]/.test(text);
    return !(isDrawn && /^[\s|:+=\u2500-\u257f-]+$/.test(text)) && text.trim() !== ">";
  });
}
