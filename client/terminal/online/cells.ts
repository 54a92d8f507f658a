/** Reads cells as they are typed: `D3`, or row and column from 0 as in `2 3`. */
import { isOnBoard, readCellName, type Cell } from "../../../shared/game/cell.ts";
import { InputError, WRONG_ARGUMENTS } from "./context.ts";

const WHOLE = /^[-+]?\d+$/;

/** Whether the words begin as a cell does, on the board or not. */
export function beginsWithCell([first = ""]: string[]): boolean {
  return WHOLE.test(first) || readCellName(first) !== null;
}

/** The cell with which the words begin, and the words after it. */
export function readCell(words: string[], size: number): [cell: Cell, rest: string[]] {
  const [first, second] = words;
  if (first === undefined || (WHOLE.test(first) && second === undefined)) {
    throw new InputError(WRONG_ARGUMENTS);
  }
  const isPair = WHOLE.test(first) && WHOLE.test(second ?? "");
  const cell = isPair ? { row: Number(first), col: Number(second) } : readCellName(first);
  if (!cell || !isOnBoard(cell, size)) throw new InputError("Illegal coordinates.");
  return [cell, words.slice(isPair ? 2 : 1)];
}

export function readCells(words: string[], size: number): Cell[] {
  const cells: Cell[] = [];
  do {
    const [cell, rest] = readCell(words, size);
    cells.push(cell);
    words = rest;
  } while (words.length > 0);
  return cells;
}
