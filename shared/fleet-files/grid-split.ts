/** Groups touching cells of one mark into shapes, and searches for the ways to split those into ships. */
import { LIMITS } from "../core/limits.ts";

/** A cell is `row * STRIDE + col`. The spare column keeps the ends of rows apart. */
export const STRIDE = LIMITS.maxSize + 1;

/** Cells of one mark that hang together, in reading order. */
export interface Shape {
  mark: string;
  cells: number[];
}

/** A ship: its first cell, and the step from each of its cells to the next. */
export interface Run {
  start: number;
  step: number;
  length: number;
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

export function straightRun({ cells }: Shape): Run | null {
  const [start = 0, second = start + 1] = cells;
  const step = second - start;
  const isStraight = cells.every((cell, at) => cell === start + at * step);
  return isStraight ? { start, step, length: cells.length } : null;
}

/**
 * Up to two ways to cover the shapes with ships, of which `supply` has the number by length.
 * `endToEnd` lets two ships lie in what looks like one. Null if the search gives up.
 */
export function splitShapes(shapes: Shape[], supply: number[], endToEnd: boolean): Run[][] | null {
  const marks = new Map(shapes.flatMap(({ mark, cells }) => cells.map((cell) => [cell, mark])));
  const cells = [...marks.keys()];
  /** The step of the ship that covers each cell, or 0. */
  const covered = new Map<number, number>();
  const [left, laid, ways] = [[...supply], [] as Run[], [] as Run[][]];
  let tries = TRIES_PER_CELL * cells.length;
  // The first open cell must start a ship.
  const search = (from: number): void => {
    while (covered.get(cells[from] ?? -1)) from++;
    const start = cells[from];
    if (start === undefined) return void ways.push([...laid]);
    if (--tries < 0 || laid.length > MAX_SHIPS_IN_SEARCH) return void (tries = -1);
    for (const step of [1, STRIDE]) {
      if (!endToEnd && covered.get(start - step) === step) continue;
      let length = 0;
      for (
        let cell = start;
        length < LIMITS.maxShipLength && marks.get(cell) === marks.get(start) && !covered.get(cell);
        cell += step
      ) {
        covered.set(cell, step);
        const count = left[++length] ?? 0;
        // One cell has no second direction.
        if (count <= 0 || (length === 1 && step > 1) || ways.length > 1 || tries < 0) continue;
        left[length] = count - 1;
        laid.push({ start, step, length });
        search(from);
        laid.pop();
        left[length] = count;
      }
      for (let at = 0; at < length; at++) covered.set(start + at * step, 0);
    }
  };
  search(0);
  return tries < 0 ? null : ways;
}
