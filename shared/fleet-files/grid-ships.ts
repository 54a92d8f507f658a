/** Tells water from marks in a grid whose rows are settled, and finds the ships among the marks. */
import { LIMITS } from "../core/limits.ts";
import { cellAt } from "../game/cell.ts";
import { isStraight, shapesOf, splitShapes, STRIDE, type Shape } from "./grid-split.ts";
import type { ReadingNote } from "./notes.ts";
import { faultAt, FileFault, isWholeFleet, nameCell, tooMany } from "./reading.ts";
import type { Fleet, ListedShip, Origin, Reading } from "./reading.ts";

export interface Row {
  line: number;
  label?: string;
  /** An empty cell is "", and a blank line has no cells. */
  cells: string[];
}

type MarksCode = `marks-${"not-straight" | "ambiguous" | "wrong-length"}`;
type Fault = (shape: Shape, code: MarksCode) => Error;

const WATER_SIGN = /^(?:[-._~0–—·]|-1)$/;
const MARK = /^[\p{L}\p{N}\p{So}#*@+•](?<!\uFFFD)$/u;
const SOLO_LENGTHS: Partial<Record<string, number>> = { A: 5, B: 4, C: 3, D: 2 };
/** By length. With ships of one cell, every shape could be split in many ways. */
const ANY_SHIPS = [0, 0, Infinity, Infinity, Infinity, Infinity];

const isOneShip = (shape: Shape): boolean =>
  shape.cells.length <= LIMITS.maxShipLength && isStraight(shape);

/** The marks that stand for water, the commonest first. None if water is left blank. */
export function findWater(rows: string[][]): string[] {
  const counts = new Map<string, number>();
  const count = (mark: string): number => counts.get(mark) ?? 0;
  const written = rows.map((cells) => cells.filter(Boolean)).filter(({ length }) => length > 0);
  for (const cells of written) for (const cell of cells) counts.set(cell, count(cell) + 1);
  const marks = [...counts.keys()].sort((a, b) => count(b) - count(a));
  const [commonest = "", water] = [marks[0], marks.filter((mark) => WATER_SIGN.test(mark))];
  // Any mark is water if it fills over half of a board, unless it is a ship of the solo game.
  const widths = written.map(({ length }) => length);
  const full = widths.filter((width) => width >= LIMITS.minSize).length;
  const isFull = full >= Math.max(LIMITS.minSize, written.length - 1);
  const isUsed = rows.map((cells) => cells.some(Boolean));
  const height = isUsed.lastIndexOf(true) + 1 - isUsed.indexOf(true);
  const area = isFull ? widths.reduce((a, b) => a + b) : Math.max(...widths) * height;
  const fillsMost = count(commonest) * 2 > Math.max(area, 10) || (isFull && /^o$/i.test(commonest));
  const hasShips = marks.length > 1 && /[^A-D]/i.test(marks.join(""));
  const isSea = (isFull && hasShips && /^0?$/.test(water.join())) || /^w$/i.test(commonest);
  if (fillsMost && isSea && water[0] !== commonest) water.unshift(commonest);
  // Where ships are numbered, the first may have the number 0.
  const isNumbered = count("1") > 0 && (water.length > 1 || (count("2") > 0 && !isFull));
  return water.filter((mark) => mark !== "0" || !isNumbered || count(mark) > LIMITS.maxShipLength);
}

export function readRows(rows: Row[], origin: Origin, fleet: Fleet): Reading {
  const water = findWater(rows.map(({ cells }) => cells)).map((mark) => mark.toUpperCase());
  const shapes = shapesOf(marksOf(rows, water[0]));
  const marked = shapes.filter(({ mark }) => !water.includes(mark));
  const lineOf = (cell = 0): number => rows[cellAt(cell, STRIDE).row]?.line ?? 1;
  const fault: Fault = ({ mark, cells: [start = 0] }, code) => {
    const cell = nameCell(cellAt(start, STRIDE), origin);
    return new FileFault(lineOf(start), { code, mark, length: SOLO_LENGTHS[mark] ?? 0, cell });
  };
  // Different marks alone along most of an edge are labels with a slip among them.
  const lone = marked.filter(({ cells }) => cells.length === 1);
  const most = Math.max(3, Math.min(rows.length, rows[0]?.cells.length ?? 0) - 4);
  for (const axis of ["row", "col"] as const) {
    const edge = lone.filter(({ cells: [at = 0] }) => cellAt(at, STRIDE)[axis] === 0);
    const isLabels = new Set(edge.map(({ mark }) => mark)).size > most;
    if (isLabels) throw faultAt({ line: lineOf(edge[0]?.cells[0]) }, "bad-labels");
  }
  const soloSigns = Number(water.includes("-")) + Number(origin.row + origin.col === "00");
  const runs = bySoloLetters(marked, soloSigns, fleet, fault) ?? byRuns(marked, fleet, fault);
  runs.sort((a, b) => (a.cells[0] ?? 0) - (b.cells[0] ?? 0));
  const ships = runs.map(({ cells: [start = 0, next], cells: { length } }): ListedShip => {
    const direction = next === start + STRIDE ? "S" : "E";
    return { ...cellAt(start, STRIDE), direction, length, line: lineOf(start) };
  });
  // A second sign for water may be ships, drawn as `---` among dots. A room's fleet would miss them.
  const others = shapes.filter(({ mark }) => water.includes(mark));
  const isShipLike = others.every((shape) => shape.cells.length > 1 && isOneShip(shape));
  if (others[0] && isShipLike && fleet === "any" && !isWholeFleet(ships, fleet)) {
    const { mark: text, cells } = others[0];
    throw new FileFault(lineOf(cells[0]), { code: "two-waters", text, mark: water[0] ?? "" });
  }
  const notes: ReadingNote[] = [{ code: "grid" }];
  if (origin.col === "A") notes.push({ code: "letters-are-columns" });
  if (origin.row === "A") notes.push({ code: "letters-are-rows" });
  for (const text of water) notes.push({ code: "water", text });
  if (water.length === 0) notes.push({ code: "blank-water" });
  return { ships, origin, notes };
}

function marksOf(rows: Row[], water = ""): Map<number, string> {
  const [marks, { maxSize }] = [new Map<number, string>(), LIMITS];
  for (const [row, { line, cells }] of rows.entries()) {
    for (const [col, text] of cells.entries()) {
      if (text && Math.max(row, col) >= maxSize) throw tooMany(line, maxSize, "rows");
      if (text === "" || text.toUpperCase() === water) continue;
      if (/^[1-9]\d$/.test(text) && !water) throw faultAt({ line }, "header-needed");
      if (!MARK.test(text) && !WATER_SIGN.test(text))
        throw faultAt({ line, text }, "bad-grid-cell");
      marks.set(row * STRIDE + col, text.toUpperCase());
    }
  }
  return marks;
}

/**
 * In `view ships`, A to D are lengths. Its two signs are dashes for water and labels from 0.
 * Null where A to D turn out to be marks like any other.
 */
function bySoloLetters(shapes: Shape[], signs: number, fleet: Fleet, fault: Fault): Shape[] | null {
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

function byRuns(shapes: Shape[], fleet: Fleet, fault: Fault): Shape[] {
  const [plain, touching] = [shapes.filter(isOneShip), shapes.filter((each) => !isOneShip(each))];
  const lengths = fleet === "any" ? [] : fleet;
  const area = shapes.reduce((sum, { cells }) => sum + cells.length, 0);
  if (touching[0] && lengths.reduce((sum, length) => sum + length, 0) === area) {
    const supply = ANY_SHIPS.map((_, length) => lengths.filter((each) => each === length).length);
    for (const { cells } of plain) supply[cells.length] = (supply[cells.length] ?? 0) - 1;
    const ways = splitShapes(touching, supply, true);
    if (ways?.length !== 0) return [...plain, ...onlyWay(ways, touching[0], fault)];
  }
  // A run that is too long stays whole, to be refused for its length.
  return shapes.flatMap((shape) =>
    isStraight(shape) ? shape : onlyWay(splitShapes([shape], ANY_SHIPS, false), shape, fault),
  );
}

function onlyWay(ways: Shape[][] | null, shape: Shape, fault: Fault): Shape[] {
  if (ways?.length === 1) return ways.flat();
  throw fault(shape, ways?.length === 0 ? "marks-not-straight" : "marks-ambiguous");
}
