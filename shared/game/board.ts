/** A fleet and the shots fired at it. A shot takes constant time on any board. */
import { cellAt, cellIndex, type Cell } from "./cell.ts";
import { CellSet } from "./cell-set.ts";
import { cellsOf, type Ship } from "./ship.ts";

export type ShotResult = "miss" | "hit" | "sunk";

interface ShipState {
  readonly ship: Ship;
  unhitCells: number;
}

export interface Board {
  readonly size: number;
  readonly ships: readonly Ship[];
  /** By cell index. */
  readonly shipStates: ReadonlyMap<number, ShipState>;
  readonly fired: CellSet;
  afloat: number;
}

/** `ships` must be a legal fleet. */
export function createBoard(size: number, ships: readonly Ship[]): Board {
  const shipStates = new Map<number, ShipState>();
  for (const ship of ships) {
    const state = { ship, unhitCells: ship.length };
    for (const cell of cellsOf(ship)) shipStates.set(cellIndex(cell, size), state);
  }
  return { size, ships, shipStates, fired: new CellSet(size ** 2), afloat: ships.length };
}

export function shipAt(board: Board, cell: Cell): Ship | null {
  return board.shipStates.get(cellIndex(cell, board.size))?.ship ?? null;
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
export function previewShots(board: Board, cells: readonly Cell[]): ShotResult[] {
  const results: ShotResult[] = [];
  const struck: ShipState[] = [];
  let { afloat } = board;
  for (const cell of cells) {
    const state = board.shipStates.get(cellIndex(cell, board.size));
    if (state) struck.push(state);
    const sinks = state?.unhitCells === struck.filter((other) => other === state).length;
    results.push(sinks ? "sunk" : state ? "hit" : "miss");
    if (sinks && --afloat === 0) break;
  }
  return results;
}

/** Marks a shot at an untried cell of the board. */
export function fireAt(board: Board, cell: Cell): ShotResult {
  const index = cellIndex(cell, board.size);
  board.fired.add(index);
  const state = board.shipStates.get(index);
  if (!state) return "miss";
  if (--state.unhitCells > 0) return "hit";
  board.afloat--;
  return "sunk";
}
