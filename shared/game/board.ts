/** A hidden fleet under fire. A shot costs the same on any board and at any point of a game. */
import { cellAt, cellIndex, type Cell } from "./cell.ts";
import { CellSet } from "./cell-set.ts";
import { cellsOf, type Ship } from "./ship.ts";

export type ShotResult = "miss" | "hit" | "sunk";

interface Hull {
  readonly ship: Ship;
  wholeCells: number;
}

export interface Board {
  readonly size: number;
  readonly ships: readonly Ship[];
  /** By cell index. */
  readonly hulls: ReadonlyMap<number, Hull>;
  readonly fired: CellSet;
  afloat: number;
}

/** `ships` must be a legal fleet. */
export function createBoard(size: number, ships: readonly Ship[]): Board {
  const hulls = new Map<number, Hull>();
  for (const ship of ships) {
    const hull = { ship, wholeCells: ship.length };
    for (const cell of cellsOf(ship)) hulls.set(cellIndex(cell, size), hull);
  }
  return { size, ships, hulls, fired: new CellSet(size ** 2), afloat: ships.length };
}

export function shipAt(board: Board, cell: Cell): Ship | null {
  return board.hulls.get(cellIndex(cell, board.size))?.ship ?? null;
}

export function wasFiredAt(board: Board, cell: Cell): boolean {
  return board.fired.has(cellIndex(cell, board.size));
}

export function countUntried(board: Board): number {
  return board.size ** 2 - board.fired.size;
}

export function untriedCells({ size, fired }: Board): Cell[] {
  const cells: Cell[] = [];
  for (let index = 0; index < size ** 2; index++) {
    if (!fired.has(index)) cells.push(cellAt(index, size));
  }
  return cells;
}

/**
 * What firing at these distinct, untried cells in order would do. The board stays as it is, and the
 * results stop at the shot that sinks the last ship.
 */
export function foresee(board: Board, cells: readonly Cell[]): ShotResult[] {
  const results: ShotResult[] = [];
  const struck: Hull[] = [];
  let { afloat } = board;
  for (const cell of cells) {
    const hull = board.hulls.get(cellIndex(cell, board.size));
    if (hull) struck.push(hull);
    const sinks = hull?.wholeCells === struck.filter((other) => other === hull).length;
    results.push(sinks ? "sunk" : hull ? "hit" : "miss");
    if (sinks && --afloat === 0) break;
  }
  return results;
}

/** Marks a shot at an untried cell of the board. */
export function fireAt(board: Board, cell: Cell): ShotResult {
  const index = cellIndex(cell, board.size);
  board.fired.add(index);
  const hull = board.hulls.get(index);
  if (!hull) return "miss";
  if (--hull.wholeCells > 0) return "hit";
  board.afloat--;
  return "sunk";
}
