/** Reads a fleet that is drawn as a grid. It settles which lines are the board's rows. */
import { LIMITS } from "../core/limits.ts";
import { cutIntoCells } from "./grid-cells.ts";
import { findGridLines } from "./grid-lines.ts";
import { findWater, readRows, type Row } from "./grid-ships.ts";
import { skippedLines } from "./notes.ts";
import { faultAt, FileFault, USUAL_SIZE, type Fleet, type Reading } from "./reading.ts";
import type { Line } from "./text.ts";
import { isCaption, proseOf, TITLE_WORD } from "./words.ts";

const isFilled = ({ label, cells }: Row): boolean => label !== undefined || cells.length > 0;
const usedWidth = ({ cells }: Row): number => cells.findLastIndex(Boolean) + 1;

export function readGrid(file: Line[], fleet: Fleet, askedSize: number | undefined): Reading {
  const { titles, comments, top, rows: lines } = findGridLines(file);
  let all = cutIntoCells(lines, top);
  const water = findWater(all.map(({ cells }) => cells));
  const [isWritten, side] = [water.length > 0, all[0]?.label];
  if (isWritten) all = withoutMargins(all, Boolean(top ?? side));
  const filled = all.filter(isFilled);
  const isPadded = lines.some(({ cells }) => cells.at(-1) === "" && cells.length > 1);
  const isEven = hasEvenRows(filled, isWritten || isPadded);
  const width = top?.labels.length ?? Math.max(0, ...all.map(({ cells }) => cells.length));
  const wide = all.find((row) => usedWidth(row) > width);
  if (wide) throw new FileFault(wide.line, { code: "row-width", length: usedWidth(wide), width });
  // Labels from 1 that are one short of the rows may have lost their 0, which would move every ship.
  const isShort = top?.labels[0]?.text === "1" && filled.length === width + 1 && !isWritten;
  if (isShort) throw faultAt(top, "unclear-columns");
  // Blanks at the right and at the bottom are often not saved, so they say nothing of the size.
  const height = top || isEven ? width : (askedSize ?? Math.max(width, USUAL_SIZE));

  // Without row labels a blank line is a row of water, unless the board is whole without it.
  const hasEmptyRow = filled.some(({ cells }) => cells.every((c) => !c || water.includes(c)));
  const isWhole = filled.length === height && (isWritten || isEven || hasEmptyRow || Boolean(top));
  const rows = isWhole ? filled : all.slice(0, all.findLastIndex(isFilled) + 1);
  const missing = height - rows.length;
  const spoilt = !top && !isWhole && titles.find((title) => !isTitle(title, missing, water));
  if (spoilt) throw faultAt(spoilt, "not-a-row");
  const [first = { line: 1, cells: [] }] = rows;
  const used = Math.max(rows.findLastIndex(usedWidth) + 1, ...rows.map(usedWidth));
  const blank = rows.slice(0, rows.findLastIndex(usedWidth)).find((row) => !isFilled(row));
  const isDouble =
    rows.length > 3 && rows.every((row, at) => at % 2 === (top ? 1 : 0) || !isFilled(row));
  const isSquare = missing === 0 || (rows.length === width && titles.length === 0);
  // It may be only spacing in a file that writes out its empty rows, or that it would overflow.
  const isSpread = top ? isWritten || (isDouble && all.length !== height) : isWritten && isDouble;
  const isSpacing = isSquare ? isEven && hasEmptyRow : hasEmptyRow || missing < 0 || isSpread;
  if (blank && isSpacing) throw faultAt(blank, "unclear-row");
  // So may an empty first row, and a row too many may be a spoilt title or line of labels.
  const isGap = !top && !isSquare && !usedWidth(first) && (titles.length > 0 || isWritten);
  const isTall = top ? used > width : isEven && used === width + 1;
  if (!side && (isGap || isTall)) throw faultAt(first, "unclear-row");

  const isPlaced = isWritten || Boolean(top ?? side);
  // A few letters with no water about them are more likely a stray note than a fleet.
  const blanks = rows.flatMap(({ cells }) => cells).filter((cell) => !cell).length;
  if (!isPlaced && blanks < 2 && rows.length < 3) throw faultAt(first, "unknown-format");
  const isShown = isPlaced || (isEven && rows.length === width);
  const extent = isShown ? Math.max(width, side ? rows.length : used) : Math.max(used, USUAL_SIZE);
  const size = extent < LIMITS.minSize ? undefined : Math.min(extent, LIMITS.maxSize);
  const origin = { row: side?.toUpperCase().slice(-1) ?? "1", col: top?.labels[0]?.text ?? "1" };
  const grid = readRows(rows, origin, fleet);
  return { ...grid, size, notes: [...grid.notes, ...skippedLines(titles.length, comments)] };
}

/** Where water is written, empty cells around a square are the sheet's, and any other is a slip. */
function withoutMargins(rows: Row[], isLabelled: boolean): Row[] {
  const written = rows.filter(usedWidth);
  const margin = isLabelled ? 0 : Math.max(0, Math.max(...rows.map(usedWidth)) - written.length);
  const start = written.some(({ cells }) => cells.slice(0, margin).some(Boolean)) ? 0 : margin;
  const trimmed = rows.map((row) => ({ ...row, cells: row.cells.slice(start, usedWidth(row)) }));
  const holed = trimmed.find(({ cells }) => cells.includes(""));
  if (holed) throw faultAt(holed, "unclear-columns");
  return trimmed;
}

/** Whether every row is written in full. If all but one are, that one has lost or gained a cell. */
function hasEvenRows(rows: Row[], isPadded: boolean): boolean {
  const widths = rows.map(({ cells }) => cells.length).sort((a, b) => a - b);
  const width = widths[rows.length >> 1] ?? 0;
  const [odd, another] = rows.filter(({ cells }) => cells.length !== width);
  if (!isPadded || width < LIMITS.minSize || another) return false;
  if (!odd || rows.length < LIMITS.minSize) return !odd;
  throw new FileFault(odd.line, { code: "row-width", length: odd.cells.length, width });
}

/** A title cannot be a spoilt first row: it has no marks, and the board is not just one row short. */
function isTitle({ text, cells }: Line, missingRows: number, water: string[]): boolean {
  if (missingRows === 0) return cells.filter((cell) => /^\D$/.test(cell)).length < 2;
  const isSentence = /^"?\p{L}/u.test(text) && (TITLE_WORD.test(text) || proseOf(text).length > 1);
  const words = isSentence ? text.replace(/\.$|'s| - /g, "") : text;
  const marks = words.replace(/\p{L}{2,}|\b[a-z]?[1-9]\d*|[\s,;:!|"']/giu, "");
  const isDry = water.length > 0 && !water.some((sign) => text.includes(sign));
  return missingRows !== 1 && ((marks === "" && (isSentence || isDry)) || isCaption(text));
}
