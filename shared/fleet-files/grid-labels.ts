/** The labels along a grid's top and down its left side. */
import { columnLetter } from "../game/cell.ts";
import { LIMITS } from "../core/limits.ts";
import { excerpt, FileFault, type Line } from "./reading.ts";

export interface ColumnLabel {
  text: string;
  /** Where it starts in its line. */
  index: number;
}

const MAX_LABELS_LENGTH = 20 * LIMITS.maxSize;
const FIRST_LABELS = ["0", "1", "A"];
const PACKED_LABELS = [
  "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
  "0123456789".repeat(10),
  "1234567890".repeat(10),
];

/** The label that is `offset` places after the first. After Z comes AA, as in a spreadsheet. */
function labelAfter(first: string, offset: number): string {
  if (first !== "A") return String(Number(first) + offset);
  return columnLetter(Math.floor(offset / 26) - 1) + columnLetter(offset % 26);
}

/** The labels, if the line is a grid's top: A, B, C or numbers from 0 or 1, after any corner. */
export function readColumnLabels({ text }: Line): ColumnLabel[] | null {
  if (text.length < LIMITS.minSize || text.length > MAX_LABELS_LENGTH) return null;
  const words = Array.from(text.matchAll(/[^\s,;|"]+/g), ({ 0: word, index }) => ({
    text: word.toUpperCase(),
    index,
  }));
  const [only] = words;
  if (only && words.length === 1 && only.text.length >= LIMITS.minSize) {
    if (!PACKED_LABELS.some((labels) => labels.startsWith(only.text))) return null;
    const first = only.text.charAt(0);
    return Array.from(only.text, (_, at) => ({
      text: labelAfter(first, at),
      index: only.index + at,
    }));
  }
  return [words, words.slice(1)].find(isAxis) ?? null;
}

function isAxis(labels: ColumnLabel[]): boolean {
  const first = labels[0]?.text ?? "";
  return (
    labels.length >= LIMITS.minSize &&
    FIRST_LABELS.includes(first) &&
    labels.every(({ text }, at) => text === labelAfter(first, at))
  );
}

export interface RowStart {
  line: number;
  first: string;
  second: string;
}

/** Whether the rows start with labels, which must then count up without a gap. */
export function hasRowLabels(rows: RowStart[], underLabels: boolean): boolean {
  const starts = rows.map(({ first }) => first.toUpperCase().replace(/^0(?=\d)/, ""));
  const first = starts[0] ?? "";
  const kind = /^\d/.test(first) ? /^\d+$/ : /^[A-Z]+$/;
  // Ships that lie one under another may be marked 1, 2, 3 too, but their marks go on to the right.
  const different = new Set(
    starts.filter((start, at) => kind.test(start) && rows[at]?.first !== rows[at]?.second),
  );
  const startsWell = FIRST_LABELS.includes(first);
  const fewest = underLabels && /^\d/.test(first) ? 1 : startsWell ? 2 : 3;
  if (different.size < fewest || different.size * 2 <= rows.length) return false;

  const origin = startsWell ? first : kind.test("1") ? "1" : "A";
  const wrong = starts.findIndex((start, at) => start !== labelAfter(origin, at));
  const row = rows[wrong];
  if (!row) return true;
  throw new FileFault(row.line, {
    code: "bad-row-label",
    expected: labelAfter(origin, wrong),
    text: excerpt(row.first),
  });
}
