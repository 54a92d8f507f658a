/** Groups touching cells of one mark into shapes, and searches for the ways to split those into ships. */
import { LIMITS } from "../core/limits.ts";

/** A cell is `row * STRIDE + col`. The spare column keeps the ends of rows apart. */
export const STRIDE = LIMITS.maxSize + 1;

/** Cells of one mark that hang together, in reading order. */
export interface Shape {
  mark: string;
  cells: number[];
}

/** These keep the work linear in the size of the grid, and the recursion shallow. */
const TRIES_PER_CELL = 20;
const MAX_SHIPS_IN_SEARCH = 1000;

export function shapesOf(marks: Map<number, string>): Shape[] {
  const shapes: Shape[] = [];
  const unseen = new Map(marks);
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

export function isStraight({ cells }: Shape): boolean {
  const [start = 0, second = 0] = cells;
  return cells.every((cell, at) => cell === start + at * (second - start));
}

/**
 * Up to two ways to cover the shapes with ships, of which `supply` has the number by length.
 * `endToEnd` lets two ships lie in what looks like one. Null if the search gives up.
 */
export function splitShapes(
  shapes: Shape[],
  supply: number[],
  endToEnd: boolean,
): Shape[][] | null {
  const marks = new Map(shapes.flatMap(({ mark, cells }) => cells.map((cell) => [cell, mark])));
  const cells = [...marks.keys()];
  /** The step from cell to cell of the ship that covers each cell, or 0. */
  const covered = new Map<number, number>();
  const ways: Shape[][] = [];
  const laid: Shape[] = [];
  let tries = TRIES_PER_CELL * cells.length;
  // The first open cell must start a ship.
  const search = (from: number, left: number[]): void => {
    while (covered.get(cells[from] ?? -1)) from++;
    const [start = 0, mark] = [cells[from], marks.get(cells[from] ?? -1)];
    if (!mark) return void ways.push([...laid]);
    if (--tries < 0 || laid.length > MAX_SHIPS_IN_SEARCH) return void (tries = -1);
    for (const step of [1, STRIDE].filter((by) => endToEnd || covered.get(start - by) !== by)) {
      const run: number[] = [];
      for (let cell = start; marks.get(cell) === mark && !covered.get(cell); cell += step) {
        covered.set(cell, step);
        const count = left[run.push(cell)];
        if (count === undefined) break;
        // One cell has no second direction.
        if (count <= 0 || (run.length === 1 && step > 1) || ways.length > 1 || tries < 0) continue;
        laid.push({ mark, cells: [...run] });
        search(from, left.with(run.length, count - 1));
        laid.pop();
      }
      for (const cell of run) covered.set(cell, 0);
    }
  };
  search(0, supply);
  return tries < 0 ? null : ways;
}
