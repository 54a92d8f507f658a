/** Sorts a grid's lines into comments, titles, column labels, rules and rows. */
import { LIMITS } from "../core/limits.ts";
import { columnLetter } from "../game/cell.ts";
import { excerpt, FileFault, type Line } from "./reading.ts";
import { lineOf } from "./text.ts";
import { isCaption, proseOf } from "./words.ts";

export interface ColumnLabel {
  text: string;
  /** Where it starts in its line. */
  index: number;
}

export interface GridLines {
  titles: Line[];
  comments: number;
  /** The line of column labels. */
  top: Line | undefined;
  labels: ColumnLabel[];
  /** With the blank lines among them. */
  rows: Line[];
}

/** Room for the largest board, with its labels and a rule after each row. */
const MAX_LINES = 4 * LIMITS.maxSize;
const MAX_LINE_LENGTH = 20 * LIMITS.maxSize;
export const FIRST_LABELS = ["0", "1", "A"];

export const hasContent = ({ text }: Line): boolean => /[^\s,;|"]/.test(text);
export const notARow = ({ number, text }: Line): FileFault =>
  new FileFault(number, { code: "not-a-row", text: excerpt(text) });

export function findGridLines(file: Line[]): GridLines {
  const huge =
    file.find(({ text }) => text.length > MAX_LINE_LENGTH) ?? file.filter(hasContent)[MAX_LINES];
  if (huge) throw new FileFault(huge.number, { code: "grid-too-large", maxSize: LIMITS.maxSize });
  const uncommented = file.flatMap(withoutComment);
  const comments = file.length - uncommented.length;
  const lines = withoutRules(uncommented, comments > 0);
  const filled = lines.filter(hasContent);
  // Ships marked A to E may lie side by side, but then the next row has the same marks.
  // The last labels count, as the solo game shows an empty board before that of `view ships`.
  const top = filled.findLast(
    (line, at) =>
      readColumnLabels(line) && ![filled[at - 1]?.text, filled[at + 1]?.text].includes(line.text),
  );
  const start = filled.findIndex((line, at) =>
    top ? line === top : !isProse(line, filled[at + 1]),
  );
  if (start < 0) throw new FileFault(filled[0]?.number ?? null, { code: "unknown-format" });
  const above = filled.slice(0, start);
  const titles = above.filter(
    (line) => !top || !(readColumnLabels(line) ?? /^\d+ [ -]+$/.test(line.text)),
  );
  if (
    top &&
    titles.some(
      (line) =>
        (!isProse(line) && line.text.replace(/[\s,;]/g, "").length > 3) ||
        (/^[\s,;]*(\S)[\s,;]*\1/.test(line.text) && !isProse(line)),
    )
  ) {
    throw new FileFault(top.number, { code: "bad-labels" });
  }
  const rows = lines.filter(({ number }) => number > ((top ?? titles.at(-1))?.number ?? 0));
  return { titles, comments, top, labels: (top && readColumnLabels(top)) ?? [], rows };
}

/** Whether a packed line is as long as its neighbour and shares its water, as `..abc` does. */
export function isLikeRow(text: string, neighbour = ""): boolean {
  const sign = /^[-._~0]|[-._~0]{2}/.exec(text.replace(/^\s+/, ""))?.[0].charAt(0);
  const isAlike =
    sign !== undefined && text.length === neighbour.length && neighbour.includes(sign);
  return isAlike && !/\p{Lu}\p{Ll}{2}|\S[\s,;|]/u.test(text);
}

/** Letters side by side are ships, not a word, if each goes on in the row below. */
function isProse({ text }: Line, next?: Line): boolean {
  if (isLikeRow(text, next?.text)) return false;
  const isShips = (word: string): boolean =>
    next?.text.startsWith(word, text.indexOf(word)) ?? false;
  const isRun = (word: string): boolean =>
    Array.from(word).every((mark, at) =>
      [word[at - 1], word[at + 1], next?.text[text.indexOf(word) + at]].includes(mark),
    );
  return (
    isCaption(text) ||
    /^p[12][,;]*$/i.test(text) ||
    proseOf(text).some((word) => !isShips(word) && !isRun(word))
  );
}

/** The label that is `offset` places after the first. After Z comes AA, as in a spreadsheet. */
export function labelAfter(first: string, offset: number): string {
  if (first !== "A") return String(Number(first) + offset);
  return columnLetter(Math.floor(offset / 26) - 1) + columnLetter(offset % 26);
}

/** The labels, if the line is a grid's top: A, B, C or numbers from 0 or 1, after any corner. */
export function readColumnLabels({ text }: Line): ColumnLabel[] | null {
  if (text.length > MAX_LINE_LENGTH || !/A\W*B\W*C|1\W*2\W*3/i.test(text)) return null;
  const line = text.toUpperCase().replaceAll('"', "");
  const find = (label: RegExp): ColumnLabel[] =>
    Array.from(line.matchAll(label), ({ 0: text, index }) => ({ text, index }));
  const words = find(/[^\s,;|]+/g);
  const isPacked = words.length === 1;
  for (const labels of isPacked ? [find(/[^\s,;|]/g)] : [words, words.slice(1)]) {
    const first = labels[0]?.text ?? "";
    if (labels.length < LIMITS.minSize || !FIRST_LABELS.includes(first)) continue;
    // Packed labels have room only for the last digit.
    if (labels.every(({ text }, at) => text === labelAfter(first, at).slice(isPacked ? -1 : 0)))
      return labels.map(({ index }, at) => ({ text: labelAfter(first, at), index }));
  }
  return null;
}

/** `#` is also a mark, so it starts a comment only before two words, or one word and no marks. */
function withoutComment(line: Line): Line[] {
  const hash = /(?<![^\s,;"])#+(?! #)(?= |\p{L})/u.exec(line.text);
  if (!hash || readColumnLabels(line)) return [line];
  const [before, after] = [
    line.text.slice(0, hash.index),
    line.text.slice(hash.index + hash[0].length),
  ];
  const isWord =
    /^ *(?!(.)\1)[\p{L}\d]{2,}[.:!]?(?: \d+)?[\s",;]*$/u.test(after) && !/^ *\S+ 0/.test(after);
  if (proseOf(after).length < 2 && !isWord && !/^ \p{L}{2,} \p{L}{2}/u.test(after)) return [line];
  if (/^[\s"]*$/.test(before) && !before.includes("\t\t")) return [];
  return [lineOf(line.number, before.replace(/(?<! ) +$/, ""))];
}

/** Drops a table's rules, banners of `#`, and the solo game's prompt. */
function withoutRules(lines: Line[], hasComments: boolean): Line[] {
  const isDashes = (text: string): boolean => /^[\s|:-]+$/.test(text) && text.includes("--");
  const isHashes = (text: string): boolean => /^\s*#+\s*$/.test(text);
  const texts = lines.filter(
    (line) => !isDashes(line.text) && !isHashes(line.text) && !isProse(line),
  );
  const rows = texts.map(({ text }) => text).join("\n");
  const dashesAreRules =
    /[._~0|,;]/.test(rows) &&
    !/[^\s|]-|-[^\s|]/.test(rows) &&
    (rows.includes("|") || !rows.includes("-"));
  const hashesAreShips = rows.includes("#") || !/[\p{L}1-9*]/u.test(rows);
  const hasBanners = hasComments || /[,;\t|]|[._~0] [._~0] /.test(rows);
  return lines.filter(({ text }) => {
    if (isDashes(text)) return !dashesAreRules;
    if (isHashes(text)) return hashesAreShips || (!hasBanners && /^\s*#{2,5}\s*$|^ +#/.test(text));
    const isRule =
      /^[\s|:+=\u2500-\u257f-]+$/.test(text) && /\+--|-\+-\+|==|[\u2500-\u257f]/.test(text);
    return !isRule && text.trim() !== ">";
  });
}
