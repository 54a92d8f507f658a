/** The picture of a fleet under fire. Placing needs none of this. */
import { cellIndex, type Cell } from "../../../shared/game/cell.ts";
import { knownWater } from "../../../shared/game/known-water.ts";
import { opponentOf, type Seat } from "../../../shared/game/seat.ts";
import { cellsOf } from "../../../shared/game/ship.ts";
import type { Shot, View } from "../../../shared/protocol/view.ts";
import { fleetPicture, type DrawnShip, type Picture } from "./picture.ts";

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
