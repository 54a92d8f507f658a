/** The other servers' rules. A board is small, plain JSON, so it is cheap to store and send. */
import { cellsOf, checkFleet, resolveRules } from "../../../dist/shared/index.js";

export const RULES = resolveRules({ preset: "classic" }).value;

const isCoordinate = (n) => Number.isInteger(n) && n >= 0 && n < RULES.size;
const indexOf = ({ row, col }) => row * RULES.size + col;

/** `ships` is the secret, and `marks` is public. Null for an illegal fleet. */
export function newBoard(ships) {
  if (!Array.isArray(ships) || !checkFleet(ships, RULES).ok) return null;
  return {
    ships: ships.map((ship) => cellsOf(ship).map(indexOf)),
    marks: ".".repeat(RULES.size ** 2),
    afloat: ships.length,
  };
}

/** Marks the board and gives the result, or null for an illegal shot. */
export function fireAt(board, cell) {
  if (!isCoordinate(cell?.row) || !isCoordinate(cell.col)) return null;
  const index = indexOf(cell);
  if (board.marks[index] !== ".") return null;
  const ship = board.ships.find((cells) => cells.includes(index));
  const marks = board.marks.slice(0, index) + (ship ? "x" : "o") + board.marks.slice(index + 1);
  board.marks = marks;
  if (!ship) return "miss";
  if (ship.some((each) => marks[each] === ".")) return "hit";
  board.afloat--;
  return "sunk";
}
