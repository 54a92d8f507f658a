/** What a board shows, as plain data, and the names that a screen reader gives its cells. */
import type { ShotResult } from "../../../shared/game/board.ts";
import { cellIndex, type Cell } from "../../../shared/game/cell.ts";
import { knownWater } from "../../../shared/game/known-water.ts";
import { opponentOf, type Seat } from "../../../shared/game/seat.ts";
import { cellsOf, type Ship } from "../../../shared/game/ship.ts";
import type { Shot, View } from "../../../shared/protocol/view.ts";
import { t } from "../i18n/format.ts";
import { nameCell } from "./cell-name.ts";

/** `water`: not fired at, but the rules leave no room for a ship there. */
export type Mark = ShotResult | "aimed" | "ship" | "water";

/** A ship in normal form. */
export interface DrawnShip extends Ship {
  look: "afloat" | "sunk" | "held" | "misplaced" | "selected";
}

export interface Picture {
  size: number;
  ships: DrawnShip[];
  /** By cell index. */
  marks: Map<number, Mark>;
  /** The last shot or salvo. */
  latest?: Cell[];
}

export function fleetPicture(size: number, ships: DrawnShip[]): Picture {
  const cells = ships.flatMap(cellsOf);
  return { size, ships, marks: new Map(cells.map((cell) => [cellIndex(cell, size), "ship"])) };
}

/** The fleet of `owner` under fire, as far as the view knows it. */
export function seatPicture(view: View, owner: Seat, aimed: readonly Cell[] = []): Picture {
  const { size, turnRule } = view.rules;
  const { shots = [], sunk = [] } = view.seats[opponentOf(owner)] ?? {};
  const sunkCells = new Set(sunk.flatMap(cellsOf).map((cell) => cellIndex(cell, size)));
  const afloat = view.seats[owner]?.ships?.filter((ship) => !sunkCells.has(cellIndex(ship, size)));
  const picture = fleetPicture(size, [
    ...(afloat ?? []).map((ship): DrawnShip => ({ ...ship, look: "afloat" })),
    ...sunk.map((ship): DrawnShip => ({ ...ship, look: "sunk" })),
  ]);
  for (const index of knownWater(view.rules, { shots, sunk })) picture.marks.set(index, "water");
  for (const cell of aimed) picture.marks.set(cellIndex(cell, size), "aimed");
  for (const shot of shots) {
    const index = cellIndex(shot, size);
    picture.marks.set(index, sunkCells.has(index) ? "sunk" : shot.result);
  }
  return { ...picture, latest: turnRule === "salvo" ? lastSalvo(view, owner) : shots.slice(-1) };
}

/** The shots of one salvo are consecutive events. */
export function lastSalvo(view: View, owner: Seat): Shot[] {
  const shots = view.seats[opponentOf(owner)]?.shots ?? [];
  const start = shots.findLastIndex((shot, at) => shots[at - 1]?.seq !== shot.seq - 1);
  return shots.slice(start);
}

/** Such as `D3` or `D3, hit`. */
export function cellLabel(cell: Cell, size: number, mark: Mark | undefined): string {
  const name = nameCell(cell, size);
  return mark ? t("board.markedCell", { cell: name, mark }) : name;
}
