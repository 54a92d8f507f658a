/** The shape of each mark, so that none depends on colour, and the paths that draw many at once. */
import { cellAt, type Cell } from "../../../shared/game/cell.ts";
import type { Mark, Picture } from "./picture.ts";
import { UNITS_PER_CELL } from "../../../shared/game/ship-shapes.ts";

/** A star of eight uneven points. */
export const BURST = "m1-16 3 9 8-5-4 9 8 4-9 3 4 9-8-6-4 9-3-9-9 4 6-8-9-4 9-2-4-9 8 5z";

/** A ring's radius, as a share of the board's width. */
const RING_SHARE = 0.035;
const FILLED_CELL = "m-20-20h40v40h-40z";

/** Each starts from the middle of its cell. */
const SHAPES = {
  miss: "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
  hit: BURST,
  ember: "m0-5 5 5-5 5-5-5z",
  sunk: "m-5-5 10 10m0-10-10 10",
  aimed: "m-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0m-5 0h10m10 0h10m-15-15v10m0 10v10",
  water: "m-9 0q3-4 6 0t6 0 6 0",
  "searched-cell": FILLED_CELL,
  "hit-cell": FILLED_CELL,
  "water-cell": FILLED_CELL,
  latest: "m-18-9v-9h9m18 0h9v9m0 18v9h-9m-18 0h-9v-9",
};

export type Shape = keyof typeof SHAPES;

const SHAPES_OF: Record<Mark, Shape[]> = {
  miss: ["miss"],
  hit: ["hit", "ember"],
  sunk: ["sunk"],
  aimed: ["aimed"],
  water: ["water"],
  ship: [],
};

/** For cells of a few pixels, in which no shape can be made out. */
const OVERVIEW_SHAPES_OF: Record<Mark, Shape[]> = {
  miss: ["searched-cell"],
  hit: ["hit-cell"],
  sunk: ["hit-cell"],
  aimed: ["aimed"],
  water: ["water-cell"],
  ship: [],
};

export interface MarkPath {
  key: string;
  shape: Shape;
  path: string;
}

export function pathAt({ row, col }: Cell, shape: Shape): string {
  return `M${(col + 0.5) * UNITS_PER_CELL} ${(row + 0.5) * UNITS_PER_CELL}${SHAPES[shape]}`;
}

/** One path for each shape in each row: a shot changes only its own row, however many there are. */
export function markPaths({ size, marks }: Picture, isOverview = false): MarkPath[] {
  const shapesOf = isOverview ? OVERVIEW_SHAPES_OF : SHAPES_OF;
  const paths = new Map<string, MarkPath>();
  // In reading order, so that a path's text depends only on the marks of its row.
  for (const index of Uint16Array.from(marks.keys()).sort()) {
    const cell = cellAt(index, size);
    for (const shape of shapesOf[marks.get(index) ?? "ship"]) {
      const key = `${shape}${cell.row}`;
      const drawn = paths.get(key) ?? { key, shape, path: "" };
      drawn.path += pathAt(cell, shape);
      paths.set(key, drawn);
    }
  }
  return [...paths.values()];
}

/** A ring around a cell, wide enough to find on the whole board and to leave the cell clear. */
export function ringAround({ row, col }: Cell, size: number): string {
  const radius = size * UNITS_PER_CELL * RING_SHARE;
  const half = (across: number): string => `a${radius} ${radius} 0 1 0 ${across} 0`;
  const start = `M${(col + 0.5) * UNITS_PER_CELL - radius} ${(row + 0.5) * UNITS_PER_CELL}`;
  return `${start}${half(2 * radius)}${half(-2 * radius)}`;
}
