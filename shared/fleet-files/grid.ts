/** Reads a fleet that is drawn as a grid: settles where it starts, and what each cell holds. */
import { LIMITS } from "../core/limits.ts";
import { cellAt, type Cell } from "../game/cell.ts";
import { cutIntoCells, findWater, type Row } from "./grid-cells.ts";
import { findGridLines } from "./grid-lines.ts";
import { findShips, lieLikeShips, type Marks } from "./grid-ships.ts";
import { STRIDE } from "./grid-split.ts";
import type { ReadingNote } from "./notes.ts";
import type { CellName } from "./problems.ts";
import { excerpt, FileFault, USUAL_SIZE } from "./reading.ts";
import type { Expected, Fleet, Line, ListedShip, Reading } from "./reading.ts";

const MARK = /^[\p{L}\p{N}\p{So}#*@+•](?<!\uFFFD)$/u;

const hasMarks = ({ cells }: Row): boolean => cells.some(Boolean);
const usedWidth = ({ cells }: Row): number => cells.findLastIndex(Boolean) + 1;

export function readGrid(file: Line[], { size: boardSize, fleet }: Expected): Reading {
  const lines = findGridLines(file);
  const columns = lines.labels.map(({ text }) => text);
  let rows = cutIntoCells(lines);
  const isWritten = findWater(rows.map(({ cells }) => cells)).length > 0;
  const hasRowLabels = rows.some(({ label }) => label !== null);
  const isLabelled = hasRowLabels || columns.length > 0;
  if (isWritten || hasRowLabels) {
    rows = rows.map((row) => ({ ...row, cells: row.cells.slice(0, usedWidth(row)) }));
  }
  if (isWritten && !isLabelled) rows = withoutMargin(rows);
  const width = columns.length || Math.max(...rows.map(({ cells }) => cells.length));
  const wide = rows.find((row) => usedWidth(row) > width);
  if (wide) throw new FileFault(wide.line, { code: "row-too-long", columns: width });
  if (!hasRowLabels) {
    const isTitled = !lines.top && lines.skipped.some(({ code }) => code === "titles");
    rows = settleBlankLines(rows, { width, isWritten, isTitled, boardSize, isLabelled });
  }
  // A few letters with no water about them are more likely a stray note than a fleet.
  const blanks = rows.flatMap(({ cells }) => cells).filter((cell) => !cell).length;
  if (!isLabelled && !isWritten && blanks < 2 && rows.length < 3) {
    throw new FileFault(rows[0]?.line ?? null, { code: "unknown-format" });
  }

  // Blanks at the right and at the bottom are often not saved, so they say nothing of the size.
  const used = Math.max(rows.findLastIndex(hasMarks) + 1, ...rows.map(usedWidth));
  const isSquare = rows.every(({ cells }) => cells.length === rows.length);
  const shown =
    columns.length > 0 && !hasRowLabels ? Math.max(width, used) : Math.max(width, rows.length);
  const extent = isWritten || isLabelled || isSquare ? shown : Math.max(used, USUAL_SIZE);
  const size = extent < LIMITS.minSize ? undefined : Math.min(extent, LIMITS.maxSize);
  return readRows({ rows, columns, size, notes: lines.skipped }, fleet);
}

/** Where water is written, empty columns at the left are the sheet's, unless the square needs them. */
function withoutMargin(rows: Row[]): Row[] {
  const written = rows.filter(hasMarks);
  const margin = Math.min(...written.map(({ cells }) => cells.findIndex(Boolean)));
  const width = Math.max(...rows.map(usedWidth));
  if (margin === 0 || width === written.length) return rows;
  if (width - margin !== written.length)
    throw new FileFault(written[0]?.line ?? null, { code: "unclear-margin" });
  return rows.map((row) => ({ ...row, cells: row.cells.slice(margin) }));
}

interface Clues {
  width: number;
  /** Whether water is written out. */
  isWritten: boolean;
  isTitled: boolean;
  isLabelled: boolean;
  boardSize: number | undefined;
}

/** Without row labels, a blank line may be nothing, or a row of water. */
function settleBlankLines(
  all: Row[],
  { width, isWritten, isTitled, isLabelled, boardSize }: Clues,
): Row[] {
  const isBlank = ({ cells }: Row): boolean => cells.length === 0;
  const unclear = ({ line }: Row): FileFault => new FileFault(line, { code: "unclear-blank-line" });
  const rows = all.slice(0, all.findLastIndex((row) => !isBlank(row)) + 1);
  const filled = rows.filter((row) => !isBlank(row));
  const board = boardSize ?? (isLabelled ? width : Math.max(width, USUAL_SIZE));
  const isEven = filled.every(({ cells }) => cells.length === width);
  const [first] = rows;
  const blank = rows.slice(0, rows.findLastIndex(hasMarks)).find(isBlank);

  if (filled.length === board && (isWritten || isEven || filled.length === rows.length))
    return filled;
  if (filled.length === width && width >= LIMITS.minSize && isEven) {
    // On a larger board there is room for the blank lines to be water after all.
    const gap = rows.slice(rows.findIndex((row) => !isBlank(row))).find(isBlank);
    const mayBeTrimmed = !isWritten && filled.every(({ cells }) => cells.at(-1));
    if (gap && !isLabelled && (mayBeTrimmed || rows.length <= (boardSize ?? 0))) throw unclear(gap);
    return filled;
  }
  if (first && isBlank(first) && isWritten && isTitled) throw unclear(first);
  if (!first || rows.length === width) return rows;
  // Column labels give the board's size, so blank lines that push a row past it are spacing.
  if (blank && isLabelled && rows.findLastIndex(hasMarks) >= width) {
    if (filled.length === width) return filled;
    throw unclear(blank);
  }
  const hasShortTop = first.cells.length < width && rows.length === width + 1;
  if (
    isWritten &&
    width >= LIMITS.minSize &&
    (hasShortTop || rows.length > Math.max(board, width))
  ) {
    throw new FileFault((blank ?? first).line, {
      code: "unclear-rows",
      lines: rows.length,
      columns: width,
    });
  }
  if (!hasMarks(first) && (isWritten || isTitled)) throw unclear(first);
  const isDoubleSpaced =
    rows.length > 3 && rows.every((row, at) => isBlank(row) === (at % 2 === 1));
  const hasEmptyRows = filled.some((row) => !hasMarks(row) && row.cells.length > 1);
  const isSpreadOut = rows.length > board && rows.every((row, at) => at % 2 === 0 || isBlank(row));
  if (blank && (hasEmptyRows || isSpreadOut || (isWritten && (isDoubleSpaced || isLabelled))))
    throw unclear(blank);
  return rows;
}

interface Grid {
  rows: Row[];
  /** The labels of the columns, if they have any. */
  columns: string[];
  size: number | undefined;
  notes: ReadingNote[];
}

/** Finds the ships in rows whose places are settled. */
export function readRows({ rows, columns, size, notes }: Grid, fleet: Fleet): Reading {
  const huge = rows.find(
    (row, at) => hasMarks(row) && Math.max(at + 1, usedWidth(row)) > LIMITS.maxSize,
  );
  if (huge) throw new FileFault(huge.line, { code: "grid-too-large", maxSize: LIMITS.maxSize });
  const water = findWater(rows.map(({ cells }) => cells));
  const marks = marksOf(rows, water, fleet);

  const lineOf = ({ row }: Cell): number => rows[row]?.line ?? 1;
  const nameCell = ({ row, col }: Cell): CellName => {
    const across = columns[col] ?? String(col + 1);
    const down = rows[row]?.label?.toUpperCase() ?? String(row + 1);
    if (/\d/.test(across) === /\d/.test(down))
      return { form: "row-column", row: down, col: across };
    return { form: "name", name: /\d/.test(down) ? across + down : down + across };
  };
  const faultAt: Marks["faultAt"] = (start, problem) => {
    const cell = cellAt(start, STRIDE);
    return new FileFault(lineOf(cell), {
      ...problem,
      mark: marks.get(start) ?? "",
      cell: nameCell(cell),
    });
  };
  const signs = [water.includes("-"), columns[0] === "0" && rows[0]?.label === "0"];
  const ships = findShips({ marks, soloSigns: signs.filter(Boolean).length, faultAt }, fleet)
    .sort((a, b) => a.start - b.start)
    .map(({ start, step, length }): ListedShip => {
      const cell = cellAt(start, STRIDE);
      return { ...cell, direction: step === 1 ? "E" : "S", length, line: lineOf(cell) };
    });
  const own: ReadingNote[] = [{ code: "grid" }];
  if (columns[0] === "A") own.push({ code: "letters-are-columns" });
  if (rows[0]?.label?.toUpperCase() === "A") own.push({ code: "letters-are-rows" });
  own.push(water[0] ? { code: "water", text: excerpt(water[0]) } : { code: "blank-water" });
  return { ships, nameCell, size, notes: [...own, ...notes] };
}

function marksOf(rows: Row[], water: string[], fleet: Fleet): Map<number, string> {
  const marks = new Map<number, string>();
  const otherWater = new Map<number, string>();
  for (const [row, { line, cells }] of rows.entries()) {
    for (const [col, cell] of cells.entries()) {
      const mark = cell.toUpperCase();
      if (cell === "" || mark === water[0]) continue;
      if (water.includes(mark)) otherWater.set(row * STRIDE + col, mark);
      else if (MARK.test(cell)) marks.set(row * STRIDE + col, mark);
      else throw new FileFault(line, { code: "bad-grid-cell", text: excerpt(cell) });
    }
  }
  // A second sign for water may be a ship, drawn as `---` among dots. A room's fleet would miss it.
  const [other] = otherWater;
  if (other && fleet === "any" && lieLikeShips(otherWater)) {
    const line = rows[cellAt(other[0], STRIDE).row]?.line ?? null;
    throw new FileFault(line, { code: "two-waters", text: other[1], mark: water[0] ?? "" });
  }
  return marks;
}
