/** Player1's half of the hotseat game: a person or the CPU hides the fleet. */
import { createBoard, type Board } from "../../../shared/game/board.ts";
import { findFleetFault } from "../../../shared/game/fleet.ts";
import { SHIP_TITLES, type Ship } from "../../../shared/game/ship.ts";
import type { Dialogue } from "../dialogue.ts";
import { randomShips } from "../random-ships.ts";
import { drawFleet } from "./drawing.ts";
import { askChoice, askPosition } from "./questions.ts";

const SIZE = 10;

const FLEET = [
  { title: SHIP_TITLES.carrier, length: 5 },
  { title: SHIP_TITLES.battleship, length: 4 },
  { title: SHIP_TITLES.destroyer, length: 3 },
  { title: SHIP_TITLES.submarine, length: 3 },
  { title: SHIP_TITLES["patrol-boat"], length: 2 },
];

export async function hideFleet(dialogue: Dialogue): Promise<Board> {
  const who = await askChoice(dialogue, "Battleship Player1 (0 - Human, 1 - CPU, x - Exit): ");
  const lengths = FLEET.map(({ length }) => length);
  return createBoard(SIZE, who === "0" ? await placeByHand(dialogue) : randomShips(SIZE, lengths));
}

async function placeByHand(dialogue: Dialogue): Promise<Ship[]> {
  const ships: Ship[] = [];
  dialogue.print(...drawFleet(createBoard(SIZE, ships)));
  for (const kind of FLEET) {
    ships.push(await askShip(dialogue, kind, ships));
    dialogue.print(...drawFleet(createBoard(SIZE, ships)));
  }
  return ships;
}

async function askShip(
  dialogue: Dialogue,
  { title, length }: { title: string; length: number },
  placed: readonly Ship[],
): Promise<Ship> {
  dialogue.print(`Player1: Set the ship: ${title}, ship size: ${length}`);
  const way = await askChoice(dialogue, "Orientation (0 - horizontal, 1 - vertical), x - Exit: ");
  for (;;) {
    const cell = await askPosition(dialogue, `Position of ${title}`);
    const ship: Ship = { ...cell, direction: way === "0" ? "E" : "S", length };
    const fault = findFleetFault([...placed, ship], { size: SIZE, fleet: "any", touching: true });
    if (!fault) return ship;
    dialogue.print(
      fault.cause === "off-board"
        ? "The ships cannot be over the boundary!"
        : "The ships cannot overlap!",
    );
  }
}
