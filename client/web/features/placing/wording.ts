/** Each step of placing as a sentence, for the eye and for a screen reader alike. */
import type { Cell } from "../../../../shared/game/cell.ts";
import { lengthsOf, SHIP_TITLES, shipName, type Ship } from "../../../../shared/game/ship.ts";
import type { Editor, Note, ShipNote } from "./editor.ts";
import { grippedCell } from "./geometry.ts";

type NameCell = (cell: Cell, size: number) => string;

export function isProblem(note: Note): boolean {
  return note.step === "refused" || ("obstacle" in note && Boolean(note.obstacle));
}

export function describeNote(note: Note, editor: Editor, nameCell: NameCell): string {
  const count = countShips(editor.ships.length);
  switch (note.step) {
    case "refused":
      return note.reason;
    case "shuffled":
      return "Fleet shuffled.";
    case "loaded":
      return `Loaded a fleet of ${count}.`;
    case "undone":
      return "Last change undone.";
    case "redone":
      return "Change made again.";
    case "removed":
      return `Removed a ship of ${note.ship.length}, which leaves ${count}.`;
    default:
      return describeShipNote(note, editor, (cell) => nameCell(cell, editor.rules.size));
  }
}

function describeShipNote(
  { step, index, ship, obstacle }: ShipNote,
  { ships }: Editor,
  name: (cell: Cell) => string,
): string {
  const title = titleOf(ships, index);
  const Title = title.charAt(0).toUpperCase() + title.slice(1);
  const span = spanOf(ship, name);
  const conflict =
    obstacle &&
    `${obstacle.cause === "overlap" ? "overlap" : "touch"} the ${titleOf(ships, obstacle.other)} at ${name(obstacle.cell)}`;
  switch (step) {
    case "found":
      return `${Title}, ${span}.`;
    case "lifted":
      return `${Title} picked up from ${span}. Choose a cell for it; Escape puts it back.`;
    case "over":
      return conflict ? `Blocked at ${span}: it would ${conflict}.` : `${Title} fits at ${span}.`;
    case "placed":
      return `${Title} placed at ${span}.`;
    case "turned":
      return `${Title} turned, now ${span}.`;
    case "added":
      return `${Title} added, ${span}.`;
    case "returned":
      return conflict ? `${Title} put back: it would ${conflict}.` : `${Title} put back, ${span}.`;
    case "unturned":
      return `No room to turn: it would ${conflict}.`;
  }
}

function spanOf(ship: Ship, name: (cell: Cell) => string): string {
  const first = name(ship);
  return ship.length === 1 ? first : `${first} to ${name(grippedCell(ship, ship.length - 1))}`;
}

/** Such as `Carrier`, or `ship of 3` where the fleet has too many of them for names. */
export function titleOf(ships: readonly Ship[], index: number): string {
  const length = ships[index]?.length ?? 0;
  const nth = ships.slice(0, index).filter((ship) => ship.length === length).length;
  const name = shipName(lengthsOf(ships), length, nth);
  return name ? SHIP_TITLES[name] : `ship of ${length}`;
}

export function countShips(count: number): string {
  return count === 1 ? "1 ship" : `${count} ships`;
}
