/** Reads a fleet that is drawn as a grid. It settles which lines are the board's rows. */
import { LIMITS } from "../core/limits.ts";
import { cutIntoCells } from "./grid-cells.ts";
import { findGridLines, notARow } from "./grid-lines.ts";
import { findWater, readRows, type Row } from "./grid-ships.ts";
import { skippedLines } from "./notes.ts";
import { FileFault, USUAL_SIZE, type Expected, type Line, type Reading } from "./reading.ts";
import { isCaption, proseOf, TITLE_WORD } from "./words.ts";

/** What the file shows of its board. */
interface Board {
  width: number;
  /** The number of rows that a whole board has. */
  height: number;
  /** The marks for water. None if it is left blank. */
  water: string[];
  /** Whether every row is written in full. */
  even: boolean;
  hasTop: boolean;
  hasTitle: boolean;
}

const isBlank = ({ label, cells }: Row): boolean => !label && cells.length === 0;
const usedWidth = ({ cells }: Row): number => cells.findLastIndex(Boolean) + 1;
const unclear = ({ line }: Row): FileFault => new FileFault(line, { code: "unclear-row" });

export function readGrid(file: Line[], expected: Expected): Reading {
  const lines = findGridLines(file);
  const { titles, top } = lines;
  const columns = lines.labels.map(({ text }) => text);
  let rows = cutIntoCells(lines);
  const water = findWater(rows.map(({ cells }) => cells));
  const hasSide = rows.some(({ label }) => label !== undefined);
  const isLabelled = hasSide || top !== undefined;
  if (water.length > 0) rows = withoutMargins(rows, isLabelled);
  // Labels from 1 that are one short of the rows may have lost their 0, which would move every ship.
  const isShort = rows.filter((row) => !isBlank(row)).length === columns.length + 1;
  if (top && columns[0] === "1" && isShort && water.length === 0) {
    throw new FileFault(top.number, { code: "unclear-columns" });
  }
  const isSheet = lines.rows.some(({ cells }) => cells.length > 1);
  const even = evenWidth(rows, water.length > 0, isSheet);
  const width = columns.length || Math.max(0, ...rows.map(({ cells }) => cells.length));
  const wide = rows.find((row) => usedWidth(row) > width);
  if (wide)
    throw new FileFault(wide.line, { code: "row-width", length: usedWidth(wide), columns: width });
  // Blanks at the right and at the bottom are often not saved, so they say nothing of the size.
  const height = top || even ? width : (expected.size ?? Math.max(width, USUAL_SIZE));
  const board = {
    width,
    height,
    water,
    even,
    hasTop: top !== undefined,
    hasTitle: titles.length > 0,
  };
  // A spoilt first row is the likelier fault, so it is named before any blank line under it.
  const marked = titles.find(
    ({ cells }) => !top && cells.filter((cell) => /^\D$/.test(cell)).length > 1,
  );
  if (marked && rows.filter((row) => !isBlank(row)).length < height) throw notARow(marked);
  if (!hasSide) rows = settleBlankLines(rows, board);

  const spoilt = titles.find((title) => !top && !isTitle(title, rows.length, board));
  if (spoilt) throw notARow(spoilt);
  const [first] = rows;
  const used = Math.max(rows.findLastIndex(usedWidth) + 1, ...rows.map(usedWidth));
  // A line too many may be a spoilt title or line of labels, which would move every ship down.
  const isTall = (top ? used > width : even && used === width + 1) && !hasSide;
  if (first && isTall) throw unclear(first);
  // A few letters with no water about them are more likely a stray note than a fleet.
  const blanks = rows.flatMap(({ cells }) => cells).filter((cell) => !cell).length;
  if (!isLabelled && water.length === 0 && blanks < 2 && rows.length < 3) {
    throw new FileFault(first?.line ?? null, { code: "unknown-format" });
  }
  const isShown = water.length > 0 || isLabelled || (even && rows.length === width);
  const extent = isShown
    ? Math.max(width, hasSide ? rows.length : used)
    : Math.max(used, USUAL_SIZE);
  const size = extent < LIMITS.minSize ? undefined : Math.min(extent, LIMITS.maxSize);
  const notes = skippedLines(titles.length, lines.comments);
  return readRows({ rows, columns, size, notes }, expected.fleet);
}

/** Where water is written, empty cells around it are the sheet's, unless the square needs them. */
function withoutMargins(rows: Row[], isLabelled: boolean): Row[] {
  const written = rows.filter(usedWidth);
  const width = Math.max(...rows.map(usedWidth));
  const starts = written.map(({ cells }) => cells.findIndex(Boolean));
  const margin = isLabelled || width === written.length ? 0 : Math.min(...starts);
  if (margin > 0 && width - margin !== written.length) {
    throw new FileFault(written[0]?.line ?? null, { code: "unclear-columns" });
  }
  return rows.map((row) => ({ ...row, cells: row.cells.slice(margin, usedWidth(row)) }));
}

/** Whether every row is written in full. If all but one are, that one has lost or gained a cell. */
function evenWidth(all: Row[], isWritten: boolean, isSheet: boolean): boolean {
  const rows = all.filter((row) => !isBlank(row));
  const columns =
    rows.map(({ cells }) => cells.length).sort((a, b) => a - b)[rows.length >> 1] ?? 0;
  const [odd, another] = rows.filter(({ cells }) => cells.length !== columns);
  // Rows that each stop at their last ship may be of one length by chance.
  const isPadded = isWritten || (isSheet && rows.some((row) => row !== odd && !row.cells.at(-1)));
  if (!isPadded || columns < LIMITS.minSize || another) return false;
  if (!odd || rows.length < LIMITS.minSize) return !odd;
  throw new FileFault(odd.line, { code: "row-width", length: odd.cells.length, columns });
}

/** Without row labels a blank line may be nothing, or a row of water. The board's height tells. */
function settleBlankLines(all: Row[], board: Board): Row[] {
  const { width, height, water, even, hasTop, hasTitle } = board;
  const rows = all.slice(0, all.findLastIndex((row) => !isBlank(row)) + 1);
  const filled = rows.filter((row) => !isBlank(row));
  const [first, blank] = [rows[0], rows.find(isBlank)];
  const hasEmptyRow = filled.some(({ cells }) =>
    cells.every((cell) => !cell || water.includes(cell)),
  );
  if (
    !first ||
    (filled.length === height && (water.length > 0 || even || hasEmptyRow || hasTop || !blank))
  )
    return filled;
  // Double spacing is plain if the lines would overflow the board, or would cut a ship in pieces.
  const isDouble =
    filled.length > 1 &&
    rows.length > 3 &&
    rows.every((row, at) => at % 2 === Number(hasTop) || isBlank(row));
  if (isDouble && hasTop) {
    const single = rows.filter((_, at) => at % 2 === 1);
    if (rows.length > height || hasEmptyRow || hasUprightShip(single, water)) return single;
    if (all.length !== height || water.length > 0) throw unclear(first);
  }
  if (
    isDouble &&
    water.length > 0 &&
    (rows.length > height || (hasEmptyRow && rows.length < height))
  )
    return filled;
  // A file that writes out its empty rows has no use for a blank one, which may be a lost row.
  const isSquare = rows.length === height || (rows.length === width && !hasTitle);
  if (isSquare && !(even && hasEmptyRow)) return rows;
  if (!hasTop && usedWidth(first) === 0 && (hasTitle || water.length > 0)) throw unclear(first);
  const isSpacing =
    hasEmptyRow || rows.length > height || (water.length > 0 && (isDouble || hasTop));
  if (blank && isSpacing && blank.line < (rows.findLast(usedWidth)?.line ?? 0))
    throw unclear(blank);
  return rows;
}

function hasUprightShip(rows: Row[], water: string[]): boolean {
  return rows.some(({ cells }, row) =>
    cells.some(
      (mark, col) =>
        mark &&
        !water.includes(mark) &&
        rows[row + 1]?.cells[col] === mark &&
        ![cells[col - 1], cells[col + 1]].includes(mark),
    ),
  );
}

/**
 * With no column labels under it, a title is only what cannot be a spoilt first row: the board is
 * whole without it, or it has no marks and the board is not just one row short.
 */
function isTitle({ text }: Line, rows: number, { width, height, water }: Board): boolean {
  if (rows === height) return true;
  const isAsRows = text.length === width && water.some((sign) => text.includes(sign));
  if (rows === height - 1 || (isAsRows && !TITLE_WORD.test(text))) return false;
  const rest = text.replace(/\p{L}{2,}|\b[a-z]?[1-9]\d*|'s|[.:!]$|[\s,;|"']/giu, "");
  const isSentence = /^"?\p{L}/u.test(text) && (TITLE_WORD.test(text) || proseOf(text).length > 1);
  return isCaption(text) || (rest === "" && (isSentence || water.length > 0));
}
