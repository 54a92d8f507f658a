/** Cuts a grid's lines into cells: at a separator, at spaces, or one to a character. */
import { LIMITS } from "../core/limits.ts";
import { FileFault, type Line } from "./reading.ts";
import { hasRowLabels, type ColumnLabel } from "./grid-labels.ts";
import { hasContent, type GridLines } from "./grid-lines.ts";

export interface Row {
  line: number;
  label: string | null;
  /** A blank cell is "", and a blank line has no cells. */
  cells: string[];
}

export function isWaterSign(cell: string): boolean {
  return /^[-._~0–—·]$/.test(cell);
}

/** Whether water is written out, so that a blank is only spacing. */
export function showsWater(cells: string[]): boolean {
  return cells.some(isWaterSign) || isWaterW(cells);
}

/** W is a ship's mark unless it fills most of the grid. */
export function isWaterW(cells: string[], area = cells.length): boolean {
  const count = cells.filter((cell) => cell === "W" || cell === "w").length;
  return count * 2 > area && count > LIMITS.maxShipLength;
}

export function cutIntoCells({ rows, top }: GridLines): Row[] {
  const separator = findSeparator(rows);
  if (separator !== null) return cutAtSeparator(rows, top, separator);
  const spaced = rows.map(({ number, text }) => ({ number, text: withoutSeparators(text) }));
  return cutText(spaced, top?.labels ?? null);
}

/** Separators that only frame a row or trail it are as good as spaces. */
function withoutSeparators(text: string): string {
  let end = text.length;
  while (/[,;\t]/.test(text.charAt(end - 1))) end--;
  return text.slice(0, end).replace(/[\t|]/g, " ");
}

function findSeparator(rows: Line[]): string | null {
  for (const separator of [";", ",", "\t", "|"]) {
    const cut = rows.map(({ text }) => text.split(separator).map((cell) => cell.trim()));
    if (!cut.some((cells) => cells.slice(1).some((cell) => /[^,;]/.test(cell)))) continue;
    const isPacked = cut.some((cells) => cells.slice(1).some((cell) => cell.length > 2));
    if (!isPacked || /[,;]/.test(separator)) return separator;
  }
  return null;
}

function cutAtSeparator(lines: Line[], top: GridLines["top"], separator: string): Row[] {
  const isFramed =
    separator === "|" && lines.filter(hasContent).every(({ text }) => text.trim().startsWith("|"));
  const cut = (text: string): string[] => {
    if (!text.includes(separator) && text.trim() === "") return [];
    const inner = isFramed ? text.trim().replace(/^\||\|$/g, "") : text;
    return inner.split(separator).map((cell) => cell.trim());
  };
  const rows = lines.map(({ number, text }) => ({ line: number, label: null, cells: cut(text) }));
  const written = rows.filter(({ cells }) => cells.some(Boolean));
  const margin = Math.min(...written.map(({ cells }) => cells.findIndex(Boolean)));
  const starts = written.map(({ line, cells }) => ({
    line,
    first: cells[margin] ?? "",
    second: cells[margin + 1] ?? "",
  }));
  const labelled = hasRowLabels(starts, top !== null);
  const firstLabel = top ? cut(top.text.toUpperCase()).lastIndexOf(top.labels[0]?.text ?? "") : 0;
  const start = Math.max(firstLabel, labelled ? margin + 1 : 0);
  return (labelled ? written : rows).map(({ line, cells }) => {
    if (cells.slice(labelled ? margin + 1 : 0, start).some(Boolean)) throw misaligned(line);
    return { line, label: labelled ? (cells[margin] ?? null) : null, cells: cells.slice(start) };
  });
}

function cutText(lines: Line[], columns: ColumnLabel[] | null): Row[] {
  // Under column labels, a row's number may run straight into its cells: `10..XX`.
  const pattern = columns
    ? /^ *(\d{1,3}(?!\d)|[a-z](?=[:)]? |$))(?:[:)])?/i
    : /^ *(\d{1,3}|[a-z])[:)]?(?= |$)/i;
  const written = lines.filter(hasContent);
  const starts = written.map(({ number, text }) => {
    const [whole = "", first = ""] = pattern.exec(text) ?? [];
    return { line: number, first, second: text.slice(whole.length).trim().charAt(0) };
  });
  const labelled = hasRowLabels(starts, columns !== null);
  const blankOut = (label: string): string => " ".repeat(label.length);
  const bodies = labelled
    ? written.map(({ number, text }) => ({ number, text: text.replace(pattern, blankOut) }))
    : lines;

  let cut: (line: Line) => string[];
  if (showsWater(bodies.flatMap(({ text }) => text.match(/\S/gu) ?? []))) {
    cut = bodies.some(({ text }) => /\S\S/u.test(text)) ? cutPacked(bodies) : cutSpaced(bodies);
  } else if (columns && (!labelled || (columns[0]?.index ?? 0) > 1)) {
    cut = (line) => cutUnderLabels(line, columns);
  } else if (labelled) {
    throw misaligned(written[0]?.number ?? null);
  } else {
    cut = cutAmongBlanks(bodies);
  }
  return bodies.map((body, at) => ({
    line: body.number,
    label: labelled ? (starts[at]?.first ?? null) : null,
    cells: cut(body),
  }));
}

function charactersOf(text: string): string[] {
  return Array.from(text, (character) => character.trim());
}

function indentOf({ text }: Line): number {
  return text.search(/\S/);
}

/** `..XXX.` */
function cutPacked(lines: Line[]): (line: Line) => string[] {
  const written = lines.filter(hasContent);
  const widths = written.map(({ text }) => text.trim().length);
  const widest = Math.max(...widths);
  const isEven = widths.every((width) => width === widest);
  const margin = Math.min(...written.map(indentOf));
  return ({ number, text }) => {
    const cells = charactersOf(isEven ? text.trim() : text.slice(margin).trimEnd());
    // A word processor makes one long dash of two short ones, and a gap may be water or spacing.
    if (/[–—]/.test(text) || (cells.includes("") && cells.length !== written.length)) {
      throw misaligned(number);
    }
    return cells;
  };
}

/** `. . X X X .` */
function cutSpaced(lines: Line[]): (line: Line) => string[] {
  const cut = ({ text }: Line): string[] => text.match(/\S/gu) ?? [];
  const written = lines.filter(hasContent);
  const widest = Math.max(...written.map((line) => cut(line).length));
  const full = written.filter((line) => cut(line).length === widest);
  const indent = Math.max(...full.map(indentOf));
  const gap = Math.min(...full.map(({ text }) => /\s+/.exec(text.trim())?.[0].length ?? 1));
  return (line) => {
    const cells = cut(line);
    const hasHole = indentOf(line) > indent || line.text.trim().includes(" ".repeat(gap + 2));
    if (hasHole && cells.length < widest) throw misaligned(line.number);
    return cells;
  };
}

/** Blank water, with each mark under its column's label. */
function cutUnderLabels({ number, text }: Line, columns: ColumnLabel[]): string[] {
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

/** Blank water and no labels, where `X X X` could be one ship or three. */
function cutAmongBlanks(lines: Line[]): (line: Line) => string[] {
  const spaced = lines.find(({ text }) => /\S {1,2}\S/.test(text));
  if (spaced && !lines.some(({ text }) => /\S\S/u.test(text))) throw misaligned(spaced.number);
  return ({ text }) => charactersOf(text);
}

function misaligned(line: number | null): FileFault {
  return new FileFault(line, { code: "unclear-columns" });
}
