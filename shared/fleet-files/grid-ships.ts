/** Tells water from marks in a grid whose rows are settled, and finds the ships among the marks. */
import { LIMITS } from "../core/limits.ts";
import { cellAt, type Cell } from "../game/cell.ts";
import { shapesOf, splitShapes, STRIDE, straightRun, type Run, type Shape } from "./grid-split.ts";
import type { ReadingNote } from "./notes.ts";
import type { CellName } from "./problems.ts";
import { excerpt, FileFault, isWholeFleet } from "./reading.ts";
import type { Fleet, ListedShip, Reading } from "./reading.ts";

export interface Row {
  line: number;
  label?: string;
  /** An empty cell is "", and a blank line has no cells. */
  cells: string[];
}

interface Grid {
  rows: Row[];
  /** The labels of the columns, if they have any. */
  columns: string[];
  size: number | undefined;
  notes: ReadingNote[];
}

type Fault = (
  shape: Shape,
  code: `marks-${"not-straight" | "ambiguous" | "wrong-length"}`,
) => FileFault;

const WATER_SIGN = /^(?:[-._~0–—·]|-1)$/;
const MARK = /^[\p{L}\p{N}\p{So}#*@+•](?<!\uFFFD)$/u;
const SOLO_LENGTHS: Partial<Record<string, number>> = { A: 5, B: 4, C: 3, D: 2 };
/** By length. With ships of one cell, every shape could be split in many ways. */
const ANY_SHIPS = [0, 0, Infinity, Infinity, Infinity, Infinity];

const isOneShip = (shape: Shape): boolean =>
  shape.cells.length <= LIMITS.maxShipLength && straightRun(shape) !== null;

/** The marks that stand for water, the commonest first. None if water is left blank. */
export function findWater(rows: string[][]): string[] {
  const counts = new Map<string, number>();
  for (const cells of rows)
    for (const cell of cells) if (cell) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  const count = (mark: string): number => counts.get(mark) ?? 0;
  const [commonest = "", ...rarer] = [...counts.keys()].sort((a, b) => count(b) - count(a));
  const signs = [commonest, ...rarer].filter((mark) => WATER_SIGN.test(mark));
  // Any mark is water if it fills over half of a board, unless it is a ship of the solo game.
  const widths = rows.map((cells) => cells.filter(Boolean).length);
  const area =
    Math.max(...widths) * (widths.findLastIndex(Boolean) + 1 - widths.findIndex(Boolean));
  const isFull =
    new Set(widths.filter((width) => width >= LIMITS.minSize)).size > 0 &&
    widths.filter((width) => width >= LIMITS.minSize).length >=
      Math.max(LIMITS.minSize, widths.filter(Boolean).length - 1);
  const filled = isFull ? widths.reduce((sum, width) => sum + width) : area;
  const fillsMost =
    count(commonest) * 2 > Math.max(filled, 10) || (isFull && /^o$/i.test(commonest));
  const isSea =
    isFull &&
    signs.every((sign) => sign === "0") &&
    /[^A-D]/i.test(commonest + rarer.join("")) &&
    rarer.length > 0;
  const water = [
    ...new Set(fillsMost && (isSea || /^w$/i.test(commonest)) ? [commonest, ...signs] : signs),
  ];
  // Where ships are numbered, the first may have the number 0.
  const isZeroAShip =
    count("0") <= LIMITS.maxShipLength &&
    count("1") > 0 &&
    (water.length > 1 || (count("2") > 0 && !isFull));
  return isZeroAShip ? water.filter((mark) => mark !== "0") : water;
}

export function readRows({ rows, columns, size, notes }: Grid, fleet: Fleet): Reading {
  const water = findWater(rows.map(({ cells }) => cells)).map((mark) => mark.toUpperCase());
  const shapes = shapesOf(marksOf(rows, water[0]));
  const lineOf = (cell = 0): number => rows[cellAt(cell, STRIDE).row]?.line ?? 1;
  const nameCell = ({ row, col }: Cell): CellName => {
    const across = columns[col] ?? String(col + 1);
    const down = rows[row]?.label?.toUpperCase() ?? String(row + 1);
    if (/\d/.test(across) === /\d/.test(down))
      return { form: "row-column", row: down, col: across };
    return { form: "name", name: /\d/.test(down) ? across + down : down + across };
  };
  const fault: Fault = ({ mark, cells: [start = 0] }, code) => {
    const length = SOLO_LENGTHS[mark] ?? 0;
    return new FileFault(lineOf(start), {
      code,
      mark,
      length,
      cell: nameCell(cellAt(start, STRIDE)),
    });
  };
  const marked = shapes.filter(({ mark }) => !water.includes(mark));
  // Four different marks alone along an edge are labels with a slip among them.
  const lone = marked.filter(({ cells }) => cells.length === 1);
  const [alongTop, alongSide] = [
    lone.filter(({ cells: [at = 0] }) => at < STRIDE),
    lone.filter(({ cells: [at = 0] }) => at % STRIDE === 0),
  ];
  const labels = [columns.length > 0 ? [] : alongTop, rows[0]?.label ? [] : alongSide].find(
    (edge) =>
      new Set(edge.map(({ mark }) => mark)).size >
        Math.max(3, Math.min(rows.length, rows[0]?.cells.length ?? 0) - 4) &&
      edge.some(({ mark }) => /[AB12]/.test(mark)),
  );
  if (labels) throw new FileFault(lineOf(labels[0]?.cells[0]), { code: "bad-labels" });

  // Where all other water is written, one empty cell beside a ship may have been part of it.
  const [blank, another] = rows.flatMap(({ cells }, row) =>
    cells.flatMap((cell, col) => (cell || water.length === 0 ? [] : row * STRIDE + col)),
  );
  const isBeside = (cell: number): boolean => [1, STRIDE].includes(Math.abs(cell - (blank ?? NaN)));
  if (blank !== undefined && !another && marked.some(({ cells }) => cells.some(isBeside))) {
    throw new FileFault(lineOf(blank), {
      code: "lone-blank",
      cell: nameCell(cellAt(blank, STRIDE)),
    });
  }

  const soloSigns =
    Number(water.includes("-")) + Number(columns[0] === "0" && rows[0]?.label === "0");
  const runs = bySoloLetters(marked, soloSigns, fleet, fault) ?? byRuns(marked, fleet, fault);
  const ships = runs
    .sort((a, b) => a.start - b.start)
    .map(({ start, step, length }): ListedShip => {
      const { row, col } = cellAt(start, STRIDE);
      return { row, col, direction: step === 1 ? "E" : "S", length, line: lineOf(start) };
    });
  // A second sign for water may be ships, drawn as `---` among dots. A room's fleet would miss them.
  const others = shapes.filter(({ mark }) => water.includes(mark));
  const isShipLike = others.every((shape) => shape.cells.length > 1 && isOneShip(shape));
  if (others[0] && isShipLike && fleet === "any" && !isWholeFleet(ships, fleet)) {
    const { mark: text, cells } = others[0];
    throw new FileFault(lineOf(cells[0]), { code: "two-waters", text, mark: water[0] ?? "" });
  }
  const own: ReadingNote[] = [{ code: "grid" }];
  if (columns[0] === "A") own.push({ code: "letters-are-columns" });
  if (rows[0]?.label?.toUpperCase() === "A") own.push({ code: "letters-are-rows" });
  for (const text of water) own.push({ code: "water", text });
  if (water.length === 0) own.push({ code: "blank-water" });
  return { ships, nameCell, size, notes: [...own, ...notes] };
}

function marksOf(rows: Row[], water = ""): Map<number, string> {
  const marks = new Map<number, string>();
  for (const [row, { line, cells }] of rows.entries()) {
    for (const [col, cell] of cells.entries()) {
      if (cell && Math.max(row, col) >= LIMITS.maxSize) {
        throw new FileFault(line, { code: "grid-too-large", maxSize: LIMITS.maxSize });
      }
      if (cell === "" || cell.toUpperCase() === water) continue;
      if (MARK.test(cell) || WATER_SIGN.test(cell))
        marks.set(row * STRIDE + col, cell.toUpperCase());
      else if (/^[1-9]\d$/.test(cell) && !water)
        throw new FileFault(line, { code: "header-needed" });
      else throw new FileFault(line, { code: "bad-grid-cell", text: excerpt(cell) });
    }
  }
  return marks;
}

/**
 * In `view ships`, A to D are lengths. Its two signs are dashes for water and labels from 0.
 * Null where A to D turn out to be marks like any other.
 */
function bySoloLetters(shapes: Shape[], signs: number, fleet: Fleet, fault: Fault): Run[] | null {
  if (!shapes.every(({ mark }) => SOLO_LENGTHS[mark])) return null;
  const splits = shapes.map((shape) => {
    const supply = ANY_SHIPS.map((all, length) => (length === SOLO_LENGTHS[shape.mark] ? all : 0));
    return { shape, ways: splitShapes([shape], supply, true) };
  });
  const misfit = splits.find(({ ways }) => ways?.length === 0)?.shape;
  if (misfit && signs < 2) return null;
  if (misfit) throw fault(misfit, "marks-wrong-length");
  const runs = splits.flatMap(({ shape, ways }) => onlyWay(ways, shape, fault));
  // Elsewhere, DDDD may as well be one ship that happens to be called D.
  const doubtful = splits.find(({ ways }) => ways?.[0]?.length !== 1);
  if (!doubtful || signs > 0 || !shapes.every(isOneShip)) return runs;
  if (fleet !== "any") return fleet.length === runs.length ? runs : null;
  throw fault(doubtful.shape, "marks-ambiguous");
}

function byRuns(shapes: Shape[], fleet: Fleet, fault: Fault): Run[] {
  const plain = shapes.filter(isOneShip).flatMap((shape) => straightRun(shape) ?? []);
  const touching = shapes.filter((shape) => !isOneShip(shape));
  const area = shapes.reduce((sum, { cells }) => sum + cells.length, 0);
  if (touching[0] && fleet !== "any" && fleet.reduce((sum, length) => sum + length, 0) === area) {
    const supply = ANY_SHIPS.map(
      (_, length) =>
        fleet.filter((each) => each === length).length -
        plain.filter((run) => run.length === length).length,
    );
    const ways = splitShapes(touching, supply, true);
    if (ways?.length !== 0) return [...plain, ...onlyWay(ways, touching[0], fault)];
  }
  // A run that is too long stays whole, to be refused for its length.
  const split = (shape: Shape): Run | Run[] =>
    straightRun(shape) ?? onlyWay(splitShapes([shape], ANY_SHIPS, false), shape, fault);
  return [...plain, ...touching.flatMap(split)];
}

function onlyWay(ways: Run[][] | null, shape: Shape, fault: Fault): Run[] {
  if (ways?.length === 1) return ways.flat();
  throw fault(shape, ways?.length === 0 ? "marks-not-straight" : "marks-ambiguous");
}
