/** Finds the ships among a grid's marks. */
import { LIMITS } from "../core/limits.ts";
import type { FileFault, Fleet } from "./reading.ts";
import { Splitter, STRIDE, type Pieces, type Run } from "./grid-split.ts";

/** Cells of one mark that hang together, in reading order. */
interface Shape {
  mark: string;
  cells: number[];
}

type MarksFault = "not-straight" | "too-dense" | "split-two-ways" | "one-ship-or-two";
type MarksProblem =
  { code: `marks-${MarksFault}` } | { code: "marks-wrong-length"; length: number };

export interface Marks {
  /** By cell, in reading order. */
  marks: Map<number, string>;
  /** How many of the two signs of `view ships` the grid has: dashes for water, and labels from 0. */
  soloSigns: number;
  /** Makes a fault about the marks that start at a cell. */
  faultAt: (cell: number, problem: MarksProblem) => FileFault;
}

const SOLO_LENGTHS: Partial<Record<string, number>> = { A: 5, B: 4, C: 3, D: 2 };
/** With ships of one cell, every shape could be split in many ways. */
const ANY_SHIPS: Pieces = {
  supply: [0, 0, Infinity, Infinity, Infinity, Infinity],
  endToEnd: false,
};

export function findShips(grid: Marks, fleet: Fleet): Run[] {
  const shapes = shapesOf(grid.marks);
  const splitter = new Splitter();
  return bySoloLetters(shapes, grid, fleet, splitter) ?? byRuns(shapes, grid, fleet, splitter);
}

function shapesOf(marks: Map<number, string>): Shape[] {
  const unseen = new Map(marks);
  const shapes: Shape[] = [];
  for (const [start, mark] of unseen) {
    const cells = [start];
    unseen.delete(start);
    for (const cell of cells) {
      for (const next of [cell + 1, cell - 1, cell + STRIDE, cell - STRIDE]) {
        if (unseen.get(next) === mark && unseen.delete(next)) cells.push(next);
      }
    }
    shapes.push({ mark, cells: cells.sort((a, b) => a - b) });
  }
  return shapes;
}

function straightRun({ cells }: Shape): Run | null {
  const [start = 0, second = start + 1] = cells;
  const step = second - start;
  return cells.every((cell, at) => cell === start + at * step)
    ? { start, step, length: cells.length }
    : null;
}

function isOneShip(shape: Shape): boolean {
  return shape.cells.length <= LIMITS.maxShipLength && straightRun(shape) !== null;
}

/** Whether the cells lie as ships do: in short straight runs, and not all alone. */
export function lieLikeShips(marks: Map<number, string>): boolean {
  const shapes = shapesOf(marks);
  return shapes.every(isOneShip) && shapes.length < marks.size;
}

/** Null where A to D turn out to be marks like any other. */
function bySoloLetters(
  shapes: Shape[],
  grid: Marks,
  fleet: Fleet,
  splitter: Splitter,
): Run[] | null {
  if (!shapes.every(({ mark }) => SOLO_LENGTHS[mark])) return null;
  const splits = shapes.map((shape) => {
    const supply: number[] = [];
    supply[SOLO_LENGTHS[shape.mark] ?? 0] = Infinity;
    return { shape, ways: splitter.split([shape.cells], { supply, endToEnd: true }) };
  });
  const misfit = splits.find(({ ways }) => ways?.length === 0)?.shape;
  if (misfit && grid.soloSigns < 2) return null;
  if (misfit) {
    const length = SOLO_LENGTHS[misfit.mark] ?? 0;
    throw grid.faultAt(misfit.cells[0] ?? 0, { code: "marks-wrong-length", length });
  }
  const runs = splits.flatMap(({ shape, ways }) => onlyWay(ways, [shape], grid));
  // Outside `view ships`, DDDD may as well be one ship that happens to be called D.
  const doubtful = splits.find(({ shape, ways }) => isOneShip(shape) && ways?.[0]?.length !== 1);
  if (!doubtful || grid.soloSigns > 0 || !shapes.every(isOneShip)) return runs;
  if (fleet !== "any") return fleet.length === runs.length ? runs : null;
  throw grid.faultAt(doubtful.shape.cells[0] ?? 0, { code: "marks-one-ship-or-two" });
}

function byRuns(shapes: Shape[], grid: Marks, fleet: Fleet, splitter: Splitter): Run[] {
  const plain = shapes.filter(isOneShip).flatMap((shape) => straightRun(shape) ?? []);
  const touching = shapes.filter((shape) => !isOneShip(shape));
  if (fleet !== "any" && fleet.reduce((sum, length) => sum + length, 0) === grid.marks.size) {
    const count = (lengths: readonly number[], length: number): number =>
      lengths.filter((each) => each === length).length;
    const taken = plain.map(({ length }) => length);
    const supply = ANY_SHIPS.supply.map((_, length) => count(fleet, length) - count(taken, length));
    const ways = splitter.split(
      touching.map(({ cells }) => cells),
      { supply, endToEnd: true },
    );
    if (ways?.length !== 0) return [...plain, ...onlyWay(ways, touching, grid)];
  }
  // A run that is too long stays whole, to be refused for its length.
  const split = touching.flatMap(
    (shape) =>
      straightRun(shape) ?? onlyWay(splitter.split([shape.cells], ANY_SHIPS), [shape], grid),
  );
  return [...plain, ...split];
}

function onlyWay(ways: Run[][] | null, shapes: Shape[], { faultAt }: Marks): Run[] {
  const start = shapes[0]?.cells[0] ?? 0;
  if (!ways) throw faultAt(start, { code: "marks-too-dense" });
  const [one, other] = ways;
  if (!one) throw faultAt(start, { code: "marks-not-straight" });
  if (!other) return one;
  const fork = one.find(
    ({ step, length }, at) => step !== other[at]?.step || length !== other[at].length,
  );
  throw faultAt(fork?.start ?? start, { code: "marks-split-two-ways" });
}
