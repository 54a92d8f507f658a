/** Every placement of a ship on an empty board, cached by board size and length. */
import { RIM, zoneOf, type Zone } from "../model/placement-styles.ts";

export interface Placement {
  readonly length: number;
  /** Its cells are `start`, `start + step` and so on. */
  readonly start: number;
  readonly step: number;
  readonly top: number;
  readonly left: number;
  readonly bottom: number;
  readonly right: number;
  readonly zone: Zone;
}

interface PlacementTable {
  all: Placement[];
  rim: Placement[];
}

/** Room for all lengths on two of the largest boards. */
const MAX_CACHED = 200_000;
const tables = new Map<number, PlacementTable>();
let cached = 0;

export function placementsOf(size: number, length: number): Readonly<PlacementTable> {
  const key = size * 1000 + length;
  let table = tables.get(key);
  if (!table) {
    const all = listPlacements(size, length);
    table = { all, rim: all.filter((placement) => placement.zone <= RIM) };
    if (cached + all.length > MAX_CACHED) {
      tables.clear();
      cached = 0;
    }
    tables.set(key, table);
    cached += all.length;
  }
  return table;
}

function listPlacements(size: number, length: number): Placement[] {
  const placements: Placement[] = [];
  for (const direction of length === 1 ? (["E"] as const) : (["E", "S"] as const)) {
    const [height, width, step] = direction === "E" ? [1, length, 1] : [length, 1, size];
    for (let top = 0; top + height <= size; top++) {
      for (let left = 0; left + width <= size; left++) {
        const bottom = top + height - 1;
        const right = left + width - 1;
        const start = top * size + left;
        const zone = zoneOf({ row: top, col: left, direction, length }, size);
        placements.push({ length, start, step, top, left, bottom, right, zone });
      }
    }
  }
  return placements;
}

/** Whether two ships overlap, or with a `margin` of 1 touch. */
export function conflicts(a: Placement, b: Placement, margin: number): boolean {
  return (
    a.top <= b.bottom + margin &&
    b.top <= a.bottom + margin &&
    a.left <= b.right + margin &&
    b.left <= a.right + margin
  );
}

/** Adds `amount` to each cell of a placement. */
export function addAlong(cells: Float64Array, placement: Placement, amount: number): void {
  const { start, step, length } = placement;
  for (let i = 0, cell = start; i < length; i++, cell += step) {
    cells[cell] = (cells[cell] ?? 0) + amount;
  }
}
