/** Finds a grid's own lines among titles, comments and rules. */
import { LIMITS } from "../core/limits.ts";
import { excerpt, FileFault, type Line } from "./reading.ts";
import { isCaption, proseIndex } from "./words.ts";
import { readColumnLabels, type ColumnLabel } from "./grid-labels.ts";

export interface GridLines {
  /** Blank ones included. */
  rows: Line[];
  top: { text: string; labels: ColumnLabel[] } | null;
  titled: boolean;
}

/** Room for the largest board with a rule and a blank line after each row. */
const MAX_LINES = 4 * LIMITS.maxSize;

const MAX_LINE_LENGTH = 20 * LIMITS.maxSize;

export function hasContent({ text }: Line): boolean {
  return /[^\s,;|]/.test(text);
}

export function findGridLines(file: Line[]): GridLines {
  // What follows the last line end is no row.
  const unquoted = file
    .slice(0, file.at(-1)?.text === "" ? -1 : undefined)
    .map(({ number, text }) => ({ number, text: text.replaceAll('"', "") }));
  const long = unquoted.find(({ text }) => text.length > MAX_LINE_LENGTH);
  if (long) throw tooLarge(long.number);
  const end = unquoted.findLastIndex(hasContent) + 1 + LIMITS.maxSize;
  const lines = unquoted.slice(0, end).flatMap(withoutComment);
  const written = lines.filter(hasContent);
  if (written.length > MAX_LINES) throw tooLarge(written[MAX_LINES]?.number ?? null);

  const titles = written.findIndex((line, at) => !isTitle(line, written[at + 1]));
  if (titles < 0) throw unknownFormat(written[0]?.number ?? null);
  const lastTitle = written[titles - 1]?.number ?? 0;
  const rows = withoutDecoration(lines.filter(({ number }) => number > lastTitle));

  checkForNotes(rows.filter(hasContent));

  const tops = rows.filter(readColumnLabels);
  // The solo game shows an empty board before the output of `view ships`.
  const top = tops.at(-1);
  if (!top) return { rows, top: null, titled: titles > 0 };
  const stray = rows.find(
    (row) => row.number < top.number && !tops.includes(row) && !isEmptyRow(row),
  );
  if (stray) {
    throw new FileFault(top.number, { code: "labels-below-row", otherLine: stray.number });
  }
  return {
    rows: rows.filter((row) => row.number > top.number && hasContent(row)),
    top: { text: top.text, labels: readColumnLabels(top) ?? [] },
    titled: titles > 0,
  };
}

export function unknownFormat(line: number | null): FileFault {
  return new FileFault(line, { code: "unknown-format" });
}

export function tooLarge(line: number | null): FileFault {
  return new FileFault(line, { code: "grid-too-large", maxSize: LIMITS.maxSize });
}

/** A word among or under the rows would otherwise be read as ships of one cell. */
function checkForNotes(rows: Line[]): void {
  const note = rows.find(
    (row, at) => proseIndex(row.text) >= 0 && isTitle(row, rows[at + 1], rows[at - 1]),
  );
  if (!note) return;
  throw new FileFault(note.number, { code: "not-a-row", text: excerpt(note.text) });
}

function isEmptyRow(line: Line): boolean {
  return !hasContent(line) || /^\d+ [ -]+$/.test(line.text);
}

/** `#` is a common mark for ships too, so it starts a comment only before words. */
function withoutComment(line: Line): Line[] {
  const { number, text } = line;
  const hash = text.indexOf("#");
  if (hash < 0 || readColumnLabels(line)) return [line];
  const startsLine = text.trimStart().startsWith("#");
  const prose = proseIndex(text.slice(hash));
  if (prose < 0) {
    const word = /^#+ ([^\s#,;|]{2,})/.exec(text.trimStart())?.[1];
    return word && !/^([a-z])\1+$/i.test(word) ? [] : [line];
  }
  const cut = text.lastIndexOf("#", hash + prose);
  const before = text.slice(0, cut);
  if (startsLine && /^\s*#*$/.test(before)) return [];
  // Marks that run on from a # with no space on either side are a row: `##ABC..`.
  if (!startsLine && !/[\s,;]$/.test(before)) return [line];
  return [{ number, text: before.trimEnd() }];
}

/** Letters side by side are a row, not a word, if each belongs to a ship or they lie in water. */
function isTitle(line: Line, next: Line | undefined, previous?: Line): boolean {
  if (readColumnLabels(line)) return false;
  if (isCaption(line.text)) return true;
  const text = line.text.toUpperCase();
  const [below = "", above = ""] = [next, previous].map((other) => other?.text.toUpperCase());
  if (proseIndex(text) < 0)
    return (
      next !== undefined && readColumnLabels(next) !== null && /^[^\d.~_-]|^\d{4}/.test(text.trim())
    );
  if (/^\d{1,3}\s/.test(text.trimStart()) && /[._~-]{2}|WWW/.test(text)) return false;
  const isPacked = !/\s/.test(text.trim()) && [below.length, above.length].includes(text.length);
  if (isPacked && /[._~0-]|WWW/.test(text)) return false;
  return Array.from(text.matchAll(/\p{L}/gu)).some(
    ({ 0: letter, index }) =>
      ![text[index - 1], text[index + 1], below[index], above[index]].includes(letter),
  );
}

/** Drops a table's rules, banners of `#`, and the solo game's prompt. */
function withoutDecoration(lines: Line[]): Line[] {
  const isDashes = (text: string): boolean => /^[\s|:-]+$/.test(text) && text.includes("--");
  const isHashes = (text: string): boolean => /^#+$/.test(text.trim());
  const others = lines.map(({ text }) => text).filter((text) => !isDashes(text) && !isHashes(text));
  const used = (pattern: RegExp): boolean => others.some((text) => pattern.test(text));
  const dashesAreRules = used(/\|/) || (used(/[._~0]/) && !used(/-/));
  const hashesAreComments = !used(/#/) && used(/[\p{L}1-9*]/u);
  return lines.filter(({ text }) => {
    if (isDashes(text)) return !dashesAreRules || (text.includes("|") && used(/\w-|-\w/));
    if (isHashes(text)) return !hashesAreComments;
    const isRule =
      /^[\s|:+=\u2500-\u257f-]+$/.test(text) && /\+-|-\+-|==|[\u2500-\u257f]/.test(text);
    return !isRule && text.trim() !== ">";
  });
}
