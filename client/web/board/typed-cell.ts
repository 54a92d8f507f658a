/** Typing a cell's name on a board: `B7`, or row and column from 0, as in `6,1`. */
import { isOnBoard, readCellName, type Cell } from "../../../shared/game/cell.ts";
import { shortcutKey } from "../ui/shortcut-key.ts";

/** The name so far, or null for a key that is no part of one. A letter starts a new name. */
export function typedAfterKey(
  typed: string,
  pressed: { key: string; code: string; shiftKey?: boolean },
): string | null {
  const key = shortcutKey(pressed);
  if (/^[a-z]$/.test(key)) return key.toUpperCase();
  // By its place, since French and Arabic keyboards type other signs on the keys of the digits.
  const byPlace = pressed.shiftKey ? undefined : /^Digit(\d)/.exec(pressed.code)?.[1];
  const digit = /^\d$/.test(key) ? key : byPlace;
  if (digit) return (typed + digit).slice(0, 6);
  if (/^\d+$/.test(typed) && (/^[, ]$/.test(key) || pressed.code === "Comma")) return `${typed},`;
  return typed && key === "backspace" ? typed.slice(0, -1) : null;
}

/** Null while the name is incomplete, or off the board. */
export function typedCell(typed: string, size: number): Cell | null {
  const [, row, col] = /^(\d+),(\d+)$/.exec(typed) ?? [];
  const cell = col ? { row: Number(row), col: Number(col) } : readCellName(typed);
  return cell && isOnBoard(cell, size) ? cell : null;
}
