/** The positions that teach the game. The game's own rules work out their marks. */
import { createBoard, fireAt, wasFiredAt } from "../../../../shared/game/board.ts";
import { cellIndex, readCellName, type Cell } from "../../../../shared/game/cell.ts";
import type { FleetRules } from "../../../../shared/game/fleet.ts";
import { knownWater } from "../../../../shared/game/known-water.ts";
import { PRESETS, type Preset } from "../../../../shared/game/rules.ts";
import { cellsOf, type Ship } from "../../../../shared/game/ship.ts";
import type { DrawnShip, Mark, Picture } from "../../board/picture.ts";

/** Cells are written as on the board, such as `B2 C4`. */
export interface Example {
  rules: FleetRules;
  ships: Ship[];
  /** The owner's view. The other player sees only the ships that have sunk. */
  isOwn?: true;
  shots?: string;
  aimed?: string;
}

const SMALL = {
  rules: { size: 5, fleet: [3, 2, 2], touching: true },
  ships: [ship("B2", "E", 3), ship("E3", "S", 2), ship("A5", "E", 2)],
};

export const STEPS = {
  hide: { ...SMALL, isOwn: true },
  fire: { ...SMALL, shots: "A1 D5 B4 C2", aimed: "D2" },
  sink: { ...SMALL, shots: "A1 D5 B4 C2 D2 E2 B2 E4 E3 A5 A4 B5" },
} satisfies Record<string, Example>;

const CLASSIC_SHIPS = [
  ship("B2", "E", 5),
  ship("I4", "S", 4),
  ship("B5", "S", 3),
  ship("E9", "E", 3),
  ship("C6", "E", 2),
];

export const GAMES: Record<Preset, Example> = {
  classic: { rules: PRESETS.classic, ships: CLASSIC_SHIPS, isOwn: true, shots: "F5 I1 B10 G7 I5" },
  salvo: { rules: PRESETS.salvo, ships: CLASSIC_SHIPS, aimed: "C3 H2 E6 B8 I8" },
  "sea-battle": {
    rules: PRESETS["sea-battle"],
    ships: [
      ship("A1", "E", 4),
      ship("D5", "E", 3),
      ship("J2", "S", 3),
      ship("A4", "S", 2),
      ship("G1", "E", 2),
      ship("F9", "E", 2),
      ...["A10", "C8", "I7", "J10"].map((cell) => ship(cell, "E", 1)),
    ],
    isOwn: true,
    shots: "D5 E5 F5",
  },
  hunt: { rules: PRESETS.hunt, ships: CLASSIC_SHIPS, shots: "A3 C4 E5 G3 J1 G7 B9 F9 G9 H9 E9 I6" },
};

export function pictureOf({ rules, ships, isOwn, shots = "", aimed = "" }: Example): Picture {
  const { size } = rules;
  const board = createBoard(size, ships);
  const fired = cellsIn(shots).map((cell) => ({ ...cell, result: fireAt(board, cell) }));
  const sunk = ships.filter((each) => cellsOf(each).every((cell) => wasFiredAt(board, cell)));

  const marks = new Map<number, Mark>();
  for (const index of knownWater(rules, { shots: fired, sunk })) marks.set(index, "water");
  for (const cell of cellsIn(aimed)) marks.set(cellIndex(cell, size), "aimed");
  for (const shot of fired) marks.set(cellIndex(shot, size), shot.result);
  for (const cell of sunk.flatMap(cellsOf)) marks.set(cellIndex(cell, size), "sunk");

  const draw = (each: Ship): DrawnShip => ({
    ...each,
    look: sunk.includes(each) ? "sunk" : "afloat",
  });
  return { size, ships: (isOwn ? ships : sunk).map(draw), marks };
}

function cellsIn(names: string): Cell[] {
  return names.split(" ").flatMap((name) => readCellName(name) ?? []);
}

function ship(start: string, direction: "E" | "S", length: number): Ship {
  return { row: 0, col: 0, ...readCellName(start), direction, length };
}
