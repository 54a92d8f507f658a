/** A shooter's knowledge laid out by cell index, which is quick to read and to add a shot to. */
import { cellIndex } from "../../game/cell.ts";
import { cellsOf, type Ship } from "../../game/ship.ts";
import type { Shot } from "../../protocol/view.ts";

export const UNTRIED = 0;
export const MISS = 1;
/** An open hit: one on a ship that is still afloat. */
export const HIT = 2;
export const SUNK = 3;

export interface TargetGrid {
  readonly size: number;
  readonly touching: boolean;
  readonly lengths: readonly number[];
  readonly marks: Uint8Array;
  /** The cell of the game's first shot. */
  firstShot: number | null;
  /** The cells marked `HIT`. */
  hits: number[];
  readonly sunk: Ship[];
  /** By length, how many ships are afloat. */
  readonly afloat: number[];
}

export function emptyGrid(fleet: Pick<TargetGrid, "size" | "touching" | "lengths">): TargetGrid {
  const { size, touching, lengths } = fleet;
  const afloat = new Array<number>(Math.max(0, ...lengths) + 1).fill(0);
  for (const length of lengths) afloat[length] = (afloat[length] ?? 0) + 1;
  const marks = new Uint8Array(size * size);
  return { size, touching, lengths, marks, firstShot: null, hits: [], sunk: [], afloat };
}

export function gridOf(
  knowledge: Pick<TargetGrid, "size" | "touching" | "lengths" | "sunk"> & { shots: Shot[] },
): TargetGrid {
  const grid = emptyGrid(knowledge);
  for (const shot of knowledge.shots) {
    markShot(grid, cellIndex(shot, grid.size), shot.result !== "miss");
  }
  markSunk(grid, knowledge.sunk);
  return grid;
}

export function markShot(grid: TargetGrid, cell: number, hit: boolean): void {
  grid.firstShot ??= cell;
  grid.marks[cell] = hit ? HIT : MISS;
  if (hit) grid.hits.push(cell);
}

export function markSunk(grid: TargetGrid, ships: readonly Ship[]): void {
  const { size, marks, afloat } = grid;
  for (const ship of ships) {
    for (const cell of cellsOf(ship)) marks[cellIndex(cell, size)] = SUNK;
    afloat[ship.length] = (afloat[ship.length] ?? 0) - 1;
    grid.sunk.push(ship);
  }
  grid.hits = grid.hits.filter((cell) => marks[cell] === HIT);
}
