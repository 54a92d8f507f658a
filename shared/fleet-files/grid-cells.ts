/** Cuts a grid's rows into a label and cells: as a sheet's, at spaces, or one to a character. */
import { LIMITS } from "../core/limits.ts";
import { FIRST_LABELS, hasContent, labelAfter } from "./grid-lines.ts";
import type { ColumnLabel, GridLines } from "./grid-lines.ts";
import { excerpt, FileFault, type Line } from "./reading.ts";

export interface Row {
  line: number;
  label: string | null;
  /** An empty cell is "", and a blank line has no cells. */
  cells: string[];
}

const WATER_SIGN = /^(?:[-._~0–—·]|-1)$/;

/** The marks that stand for water, the commonest first. None if water is left blank. */
export function findWater(rows: string[][]): string[] {
  const counts = new Map<string, number>();
  for (const mark of rows.flat().map((cell) => cell.toUpperCase())) {
    if (mark) counts.set(mark, (counts.get(mark) ?? 0) + 1);
  }
  const count = (mark = ""): number => counts.get(mark) ?? 0;
  const marks = [...counts.keys()].sort((a, b) => count(b) - count(a));
  const widths = rows.map((cells) => cells.filter(Boolean).length).filter(Boolean);
  const [width, height] = [Math.max(...widths), widths.length];
  const isFull =
    Math.min(height, width) >= LIMITS.minSize && widths.every((each) => each === width);
  const signs = marks.filter((mark) => WATER_SIGN.test(mark));
  const [commonest = ""] = marks;
  const fillsMost = (lines: number): boolean =>
    count(commonest) * 2 > Math.max(width * lines, 2 * LIMITS.maxShipLength);
  // A to D alone are the solo game's ships, on a board with no water left.
  const isSea = isFull && signs.every((sign) => sign === "0") && /[^A-D]/.test(marks.join(""));
  const isWater =
    (isSea && marks.length > 1 && (fillsMost(height) || commonest === "O")) ||
    (commonest === "W" && fillsMost(rows.findLastIndex((cells) => cells.some(Boolean)) + 1));
  const water = [...new Set(isWater ? [commonest, ...signs] : signs)];
  // Where ships are numbered, the first may have the number 0.
  const isZeroAShip =
    count("0") <= LIMITS.maxShipLength &&
    count("1") > 0 &&
    (water.length > 1 || (count("2") > 0 && !isFull));
  return isZeroAShip ? water.filter((mark) => mark !== "0") : water;
}

export function cutIntoCells({ rows, top, labels }: GridLines): Row[] {
  const separated = rows.filter(({ cells }) => cells.length > 1);
  // Tabs and bars may only frame a packed row, and a sheet may hold whole rows in its first column.
  const isFraming = ({ text, cells }: Line): boolean =>
    cells.some((cell) => cell.length > 3) &&
    (/[,;]/.test(text) ? !cells.slice(1).some(Boolean) : cells.filter(Boolean).length <= 2);
  if (separated.length > 0 && !separated.some(isFraming)) return cutSheet(rows, top, labels);
  const plain = (text: string): string =>
    text
      .replaceAll('"', "")
      .replace(/(?<![,;\t])[,;\t]+$/, "")
      .replace(/[\t|]/g, " ");
  return cutText(
    rows.map((row) => ({ ...row, text: plain(row.text) })),
    labels,
  );
}

/** Whether the rows start with labels, which must then count up without a gap. */
function hasRowLabels(
  rows: { line: number; first: string; second: string }[],
  underLabels: boolean,
): boolean {
  const starts = rows.map(({ first }) => first.toUpperCase().replace(/^0(?=\d)/, ""));
  const [first = ""] = starts;
  const isNumber = /^\d/.test(first);
  // Ships that lie one under another may be marked 1, 2, 3 too, but their marks go on to the right.
  const different = new Set(
    starts.filter(
      (start, at) =>
        (isNumber ? /^\d+$/ : /^[A-Z]+$/).test(start) && rows[at]?.first !== rows[at]?.second,
    ),
  );
  const startsWell = FIRST_LABELS.includes(first);
  const fewest = underLabels && isNumber ? 1 : startsWell ? 2 : 3;
  const origin = startsWell ? first : isNumber ? "1" : "A";
  const wrong = starts.findIndex((start, at) => start !== labelAfter(origin, at));
  if (wrong < 0 && rows.length > LIMITS.minSize && different.size > 0) return true;
  if (different.size < fewest || different.size * 2 <= rows.length) return false;
  const row = rows[wrong];
  if (!row) return true;
  const expected = labelAfter(origin, wrong);
  throw new FileFault(row.line, { code: "bad-row-label", expected, text: excerpt(row.first) });
}

function cutSheet(lines: Line[], top: Line | undefined, labels: ColumnLabel[]): Row[] {
  const isFramed = isFramedByBars(lines, top);
  const cut = ({ text, cells }: Line): string[] => {
    if (cells.length === 1 && text.trim() === "") return [];
    return isFramed ? cells.slice(1, /\|\s*$/.test(text) ? -1 : undefined) : cells;
  };
  const rows = lines.map((line) => ({ line: line.number, label: null, cells: cut(line) }));
  const written = rows.filter(({ cells }) => cells.some(Boolean));
  const margin = Math.min(...written.map(({ cells }) => cells.findIndex(Boolean)));
  const corner = top ? cut(top).findLastIndex(Boolean) + 1 - labels.length : 0;
  const starts = written.map(({ line, cells }) => ({
    line,
    first: cells[margin] ?? "",
    second: margin < corner ? "" : (cells[margin + 1] ?? ""),
  }));
  // Labels stand to the left of the first column. A table copied from a page may lack its corner.
  const labelled =
    (!top || margin < Math.max(corner, 1)) && hasRowLabels(starts, top !== undefined);
  // In `O,1,2,3` over a square with no row labels, the corner is a mistyped 0.
  if (top && !labelled && cut(top)[corner - 1] && rows.length > labels.length)
    throw misaligned(top.number);
  const start = Math.max(corner, labelled ? margin + 1 : 0);
  return (labelled ? written : rows).map(({ line, cells }) => {
    if (cells.slice(labelled ? margin + 1 : 0, start).some(Boolean)) throw misaligned(line);
    return { line, label: labelled ? (cells[margin] ?? null) : null, cells: cells.slice(start) };
  });
}

/** Bars that only separate the cells start every row too, if the first column is water. */
function isFramedByBars(lines: Line[], top: Line | undefined): boolean {
  const rows = lines.filter(({ text }) => text.trim() !== "");
  if (!rows.filter(hasContent).every(({ text }) => /^\s*\|/.test(text))) return false;
  if (top) return /^[\s|]/.test(top.text);
  if (!rows.some(({ text }) => text.includes("||"))) return true;
  return rows.every(({ text, cells }) => /\|\s*$/.test(text) && cells.length !== rows.length);
}

function cutText(lines: Line[], columns: ColumnLabel[]): Row[] {
  const [firstColumn] = columns;
  // Under column labels, a row's number may run straight into its cells: `10..XX`.
  const label = firstColumn
    ? /^ *(\d{1,3}(?!\d)|[a-z](?=[:)]? |$))[:)]?/i
    : /^ *(\d{1,3}|[a-z])[:)]?(?= |$)/i;
  const written = lines.filter(hasContent);
  const starts = written.map(({ number, text }) => {
    const [whole = "", first = ""] = label.exec(text) ?? [];
    return { line: number, first, second: text.slice(whole.length).trim().charAt(0) };
  });
  const labelled = hasRowLabels(starts, firstColumn !== undefined);
  const bodies = labelled
    ? written.map((line) => ({
        ...line,
        text: line.text.replace(label, ({ length }) => " ".repeat(length)),
      }))
    : lines;
  let cut = (line: Line): string[] => charactersOf(line.text);
  if (findWater(bodies.map(marksOf)).length > 0) {
    cut = bodies.some(({ text }) => /\S\S/u.test(text.replaceAll("-1 ", "- ").replace(/ -1$/, "")))
      ? cutPacked(bodies)
      : cutSpaced(bodies);
  } else if (firstColumn && (!labelled || firstColumn.index > 1)) {
    cut = (line) => cutUnderLabels(line, columns);
  } else {
    // With blank water and no column labels, `X X X` could be one ship or three.
    const spaced = labelled ? written[0] : bodies.find(({ text }) => /\S {1,2}\S/.test(text));
    if (spaced && (labelled || !bodies.some(({ text }) => /\S\S/u.test(text))))
      throw misaligned(spaced.number);
  }
  return bodies.map((body, at) => ({
    line: body.number,
    label: labelled ? (starts[at]?.first ?? null) : null,
    cells: cut(body),
  }));
}

const charactersOf = (text: string): string[] => Array.from(text, (character) => character.trim());
const marksOf = ({ text }: Line): string[] => text.match(/(?<!\S)-1(?!\S)|\S/gu) ?? [];
const indentOf = ({ text }: Line): number => text.search(/\S/);
const misaligned = (line: number): FileFault => new FileFault(line, { code: "unclear-columns" });

/** `..XXX.` */
function cutPacked(lines: Line[]): (line: Line) => string[] {
  const written = lines.filter(hasContent);
  const isEven = new Set(written.map(({ text }) => text.trim().length)).size === 1;
  const margin = Math.min(...written.map(indentOf));
  return ({ number, text }) => {
    const cells = charactersOf(isEven ? text.trim() : text.slice(margin).trimEnd());
    // A word processor makes one long dash of two short ones, and a gap may be water or spacing.
    if (/[–—]/.test(text) || (cells.includes("") && cells.length !== written.length))
      throw misaligned(number);
    return cells;
  };
}

/** `. . X X X .` */
function cutSpaced(lines: Line[]): (line: Line) => string[] {
  const widest = Math.max(...lines.map((line) => marksOf(line).length));
  const full = lines.filter((line) => marksOf(line).length === widest);
  const indent = Math.max(...full.map(indentOf));
  const gap = Math.min(...full.map(({ text }) => /\s+/.exec(text.trim())?.[0].length ?? 1));
  return (line) => {
    const hasHole = indentOf(line) > indent || line.text.trim().includes(" ".repeat(gap + 2));
    if (hasHole && marksOf(line).length < widest) throw misaligned(line.number);
    return marksOf(line);
  };
}

/** Blank water, with each mark under its column's label. */
function cutUnderLabels({ number, text }: Line, columns: ColumnLabel[]): string[] {
  if (text.trim() === "" && text.length < (columns.at(-1)?.index ?? 0)) return [];
  const cells = columns.map(() => "");
  for (const [at, mark] of charactersOf(text).entries()) {
    if (mark === "") continue;
    const col = columns.findLastIndex(({ index }) => index <= at);
    const label = columns[col];
    if (!label || at >= label.index + label.text.length || cells[col]) throw misaligned(number);
    cells[col] = mark;
  }
  return cells;
}
