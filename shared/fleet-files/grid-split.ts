/** Searches for the ways to split touching cells of one mark into ships. */
import { LIMITS } from "../core/limits.ts";

/** A cell is `row * STRIDE + col`. The spare column keeps the ends of rows apart. */
export const STRIDE = LIMITS.maxSize + 1;

/** A ship: its first cell, and the step from each of its cells to the next. */
export interface Run {
  start: number;
  step: number;
  length: number;
}

export interface Pieces {
  /** How many ships there may be, by length. */
  supply: number[];
  /** Whether two ships may lie end to end, in what looks like one. */
  endToEnd: boolean;
}

/** Bounds the work for a whole file, however many shapes it has. */
const MAX_STEPS = 200_000;
const CHOICES = 2 * LIMITS.maxShipLength;

export class Splitter {
  private steps = 0;
  /** For each cell, the shape that it belongs to while no ship covers it; else 0. */
  private readonly open = new Uint16Array(STRIDE * (STRIDE + LIMITS.maxShipLength));
  /** For each cell, the step of the ship that ends there; else 0. */
  private readonly ends = new Uint8Array(this.open.length);

  /** Up to two ways to cover the shapes, whose cells are in reading order. Null if it gives up. */
  split(shapes: number[][], pieces: Pieces): Run[][] | null {
    const cells = shapes.flat();
    for (const [index, shape] of shapes.entries())
      for (const cell of shape) this.open[cell] = index + 1;
    const ways = this.search(cells, { ...pieces, supply: [...pieces.supply] });
    for (const cell of cells) this.open[cell] = this.ends[cell] = 0;
    return ways;
  }

  /** The first open cell must start a ship. The stack is explicit, for shapes of 5,000 ships. */
  private search(cells: number[], { supply, endToEnd }: Pieces): Run[][] | null {
    const { open, ends } = this;
    const ways: Run[][] = [];
    const stack: { run: Run; at: number; choice: number; shape: number }[] = [];
    const lay = ({ start, step, length }: Run, shape: number): void => {
      for (let i = 0; i < length; i++) open[start + i * step] = shape;
      ends[start + (length - 1) * step] = shape === 0 ? step : 0;
      supply[length] = (supply[length] ?? 0) + (shape === 0 ? -1 : 1);
    };
    let at = 0;
    let choice = 0;
    while (ways.length < 2) {
      if (++this.steps > MAX_STEPS) return null;
      const start = cells[at];
      if (start === undefined) ways.push(stack.map(({ run }) => run));
      if (start === undefined || choice === CHOICES) {
        const last = stack.pop();
        if (!last) break;
        lay(last.run, last.shape);
        at = last.at;
        choice = last.choice + 1;
        continue;
      }
      const shape = open[start] ?? 0;
      if (shape === 0) {
        at++;
        continue;
      }
      const step = choice % 2 === 0 ? 1 : STRIDE;
      const length = LIMITS.maxShipLength - (choice >> 1);
      // One cell has no second direction.
      let fits = (supply[length] ?? 0) > 0 && (length > 1 || step === 1);
      fits &&= endToEnd || ends[start - step] !== step;
      for (let i = 1; fits && i < length; i++) fits = open[start + i * step] === shape;
      if (fits) {
        const run = { start, step, length };
        lay(run, 0);
        stack.push({ run, at, choice, shape });
      }
      choice = fits ? 0 : choice + 1;
    }
    return ways;
  }
}
