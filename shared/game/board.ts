/** A fleet and the shots fired at it. A shot takes constant time on any board. */
import { cellAt, cellIndex, type Cell } from "./cell.ts";
import { CellSet } from "./cell-set.ts";
import { cellsOf, type Ship } from "./ship.ts";

export type ShotResult = "miss" | "hit" | "sunk";

export interface Board {
  readonly size: number;
  readonly ships: readonly Ship[];
  /** By the ship's index. */
  readonly unhitCells: number[];
  /** Each ship's index, by the indexes of its cells. Null for a fleet that is small enough to search. */
  readonly shipIndexes: ReadonlyMap<number, number> | null;
  readonly fired: CellSet;
  afloat: number;
}

/** A node holds thousands of boards, and the map would be most of each. */
const MAX_SEARCHED_SHIPS = 16;

/** `ships` must be a legal fleet. */
export function createBoard(size: number, ships: readonly Ship[]): Board {
  const entriesOf = (ship: Ship, index: number): [number, number][] =>
    cellsOf(ship).map((cell) => [cellIndex(cell, size), index]);
  const shipIndexes = ships.length > MAX_SEARCHED_SHIPS ? new Map(ships.flatMap(entriesOf)) : null;
  const unhitCells = ships.map(({ length }) => length);
  return {
    size,
    ships,
    unhitCells,
    shipIndexes,
    fired: new CellSet(size ** 2),
    afloat: ships.length,
  };
}

/** -1 for water. */
function shipIndexAt({ size, ships, shipIndexes }: Board, cell: Cell): number {
  if (shipIndexes) return shipIndexes.get(cellIndex(cell, size)) ?? -1;
  return ships.findIndex((ship) => covers(ship, cell));
}

function covers({ row, col, direction, length }: Ship, cell: Cell): boolean {
  const isAcross = direction === "E" || direction === "W";
  if (isAcross ? cell.row !== row : cell.col !== col) return false;
  const offset = isAcross ? cell.col - col : cell.row - row;
  const along = direction === "E" || direction === "S" ? offset : -offset;
  return along >= 0 && along < length;
}

export function shipAt(board: Board, cell: Cell): Ship | null {
  return board.ships[shipIndexAt(board, cell)] ?? null;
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
  const struck: number[] = [];
  let { afloat } = board;
  for (const cell of cells) {
    const ship = shipIndexAt(board, cell);
    if (ship >= 0) struck.push(ship);
    const sinks =
      ship >= 0 && board.unhitCells[ship] === struck.filter((other) => other === ship).length;
    results.push(sinks ? "sunk" : ship >= 0 ? "hit" : "miss");
    if (sinks && --afloat === 0) break;
  }
  return results;
}

/** Marks a shot at an untried cell of the board. */
export function fireAt(board: Board, cell: Cell): ShotResult {
  board.fired.add(cellIndex(cell, board.size));
  const ship = shipIndexAt(board, cell);
  if (ship < 0) return "miss";
  const unhit = (board.unhitCells[ship] = (board.unhitCells[ship] ?? 0) - 1);
  if (unhit > 0) return "hit";
  board.afloat--;
  return "sunk";
}
