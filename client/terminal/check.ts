/** What `battleship check` prints for a fleet file. */
import { describeReading } from "../../shared/fleet-files/notes.ts";
import type { FleetFile } from "../../shared/fleet-files/read.ts";
import {
  cellIndex,
  columnLetter,
  hasLetteredColumns,
  neighboursOf,
} from "../../shared/game/cell.ts";
import { listLengths } from "../../shared/game/list-lengths.ts";
import { cellsOf, inReadingOrder, lengthsOf } from "../../shared/game/ship.ts";
import { Failure } from "./failure.ts";
import { loadFleetFile } from "./fleet-file.ts";

/** None of these letters is read as water or as a length, so the drawing is itself a fleet file. */
const MARKS = Array.from("EFGHJKLMNPQRSTUVXYZ");

export async function check(
  path: string,
  { size, json }: { size?: number; json?: boolean },
): Promise<{ fleet: string; howRead: string }> {
  const file = await loadFleetFile(path, size === undefined ? {} : { size });
  if (!file.ok) throw new Failure(`${path}: ${file.error.message}`);
  // Two files of one fleet give the same output, whatever their order.
  const ships = inReadingOrder(file.value.ships);
  const fleet = json ? `${JSON.stringify({ ships })}\n` : draw({ ...file.value, ships });
  return { fleet, howRead: describeReading(file.value.howRead) };
}

function draw({ ships, size }: FleetFile): string {
  const marks = new Array<string>(size * size).fill("-");
  for (const [index, ship] of ships.entries()) {
    const cells = cellsOf(ship);
    const around = cells.flatMap((cell) => neighboursOf(cell, size));
    const taken = new Set(around.map((cell) => marks[cellIndex(cell, size)]));
    // Letters are reused in rotation, but ships that touch never share one. At most 16 cells touch a ship.
    const free = MARKS.filter((mark) => !taken.has(mark));
    const mark = free.find((each) => MARKS.indexOf(each) >= index % MARKS.length) ?? free[0] ?? "X";
    for (const cell of cells) marks[cellIndex(cell, size)] = mark;
  }
  const lettered = hasLetteredColumns(size);
  const axis = Array.from({ length: size }, (_, index) => index);
  const rows = [
    ["", ...axis.map((col) => (lettered ? columnLetter(col) : col))],
    ...axis.map((row) => [lettered ? row + 1 : row, ...marks.slice(row * size, (row + 1) * size)]),
  ];
  const lines = rows.map((row) => row.map((item) => String(item).padEnd(3)).join(""));
  const count = ships.length === 1 ? "1 ship" : `${ships.length} ships`;
  const title = `# ${count} on a ${size} by ${size} board: ${listLengths(lengthsOf(ships))}`;
  return [title, ...lines].map((line) => `${line.trimEnd()}\n`).join("");
}
