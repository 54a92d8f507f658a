/** Settles where a grid starts and how large it is: a blank line may be nothing, or a row of water. */
import { LIMITS } from "../core/limits.ts";
import { FileFault, USUAL_SIZE } from "./reading.ts";
import { showsWater, type Row } from "./grid-cells.ts";
import { tooLarge, type GridLines } from "./grid-lines.ts";

export interface Layout {
  rows: Row[];
  /** The board's size, where the grid shows it. */
  size: number | undefined;
}

export function layOut(
  cut: Row[],
  { top, titled }: GridLines,
  boardSize: number | undefined,
): Layout {
  const isWritten = showsWater(cut.flatMap(({ cells }) => cells.filter(Boolean)));
  const isLabelled = top !== null || cut.some(({ label }) => label !== null);
  let rows = cut.map((row) => (isWritten || isLabelled ? withoutTrailingBlanks(row) : row));
  if (isWritten && !isLabelled) rows = withoutMargin(rows);
  const width = top?.labels.length ?? widthOf(rows);

  const wide = rows.find(
    ({ cells }) => cells.findLastIndex(Boolean) >= Math.min(width, LIMITS.maxSize),
  );
  if (wide && width > LIMITS.maxSize) throw tooLarge(wide.line);
  if (wide) throw new FileFault(wide.line, { code: "row-too-long", columns: width });
  if (!isLabelled) rows = settleBlankLines(rows, { width, isWritten, titled, boardSize });
  const last = rows.findLastIndex(({ cells }) => cells.some(Boolean));
  if (last >= LIMITS.maxSize) throw tooLarge(rows[last]?.line ?? null);

  const extent = Math.min(Math.max(width, rows.length), LIMITS.maxSize);
  const isSquare = rows.every(({ cells }) => cells.length === rows.length);
  if (isWritten || isLabelled || isSquare) {
    return { rows, size: extent >= LIMITS.minSize ? extent : undefined };
  }
  // Blanks at the right and at the bottom are often not saved, so they say nothing of the size.
  const used = Math.max(last + 1, widthOf(rows.map(withoutTrailingBlanks)));
  return { rows, size: used > USUAL_SIZE ? used : undefined };
}

function widthOf(rows: Row[]): number {
  return rows.reduce((widest, { cells }) => Math.max(widest, cells.length), 0);
}

function withoutTrailingBlanks(row: Row): Row {
  return { ...row, cells: row.cells.slice(0, row.cells.findLastIndex(Boolean) + 1) };
}

/** Where water is written, empty columns at the left are the sheet's, unless the square needs them. */
function withoutMargin(rows: Row[]): Row[] {
  const written = rows.filter(({ cells }) => cells.length > 0);
  const margin = Math.min(...written.map(({ cells }) => cells.findIndex(Boolean)));
  const width = widthOf(rows);
  if (margin === 0 || width === written.length) return rows;
  if (width - margin === written.length) {
    return rows.map((row) => ({ ...row, cells: row.cells.slice(margin) }));
  }
  throw new FileFault(written[0]?.line ?? null, { code: "unclear-margin" });
}

interface Clues {
  width: number;
  /** Whether water is written out. */
  isWritten: boolean;
  titled: boolean;
  boardSize: number | undefined;
}

function settleBlankLines(all: Row[], { width, isWritten, titled, boardSize }: Clues): Row[] {
  const isBlank = ({ cells }: Row): boolean => cells.length === 0;
  const rows = all.slice(0, all.findLastIndex((row) => !isBlank(row)) + 1);
  const filled = rows.filter((row) => !isBlank(row));
  const gap = rows.slice(rows.findIndex((row) => !isBlank(row))).find(isBlank);
  const board = boardSize ?? Math.max(width, USUAL_SIZE);
  const isEven = filled.every(({ cells }) => cells.length === width);

  if (filled.length === board && (isWritten || isEven || filled.length === rows.length))
    return filled;
  if (filled.length === width && width >= LIMITS.minSize && isEven) {
    // On a larger board there is room for the blank lines to be water after all.
    if (gap && rows.length <= (boardSize ?? 0)) throw unclearBlankLine(gap);
    return filled;
  }
  const [first] = rows;
  if (!first || rows.length === width) return rows;
  const hasShortTop = first.cells.length < width && rows.length === width + 1;
  if (
    isWritten &&
    width >= LIMITS.minSize &&
    (hasShortTop || rows.length > Math.max(board, width))
  ) {
    throw new FileFault((gap ?? first).line, {
      code: "unclear-rows",
      lines: rows.length,
      columns: width,
    });
  }
  if (!first.cells.some(Boolean) && (isWritten || titled)) {
    throw unclearBlankLine(first);
  }
  const isDoubleSpaced =
    rows.length > 3 && rows.every((row, at) => isBlank(row) === (at % 2 === 1));
  const hasRowsOfBlanks = filled.some(({ cells }) => !cells.some(Boolean));
  const blank = rows.find(isBlank);
  if (blank && (hasRowsOfBlanks || (isDoubleSpaced && isWritten))) {
    throw unclearBlankLine(blank);
  }
  return rows;
}

function unclearBlankLine({ line }: Row): FileFault {
  return new FileFault(line, { code: "unclear-blank-line" });
}
