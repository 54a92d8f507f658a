/** Where a ship can lie among the others, and what is in its way where it cannot. */
import { cellAt, type Cell } from "../../../../shared/game/cell.ts";
import { findFleetFault, type FleetRules } from "../../../../shared/game/fleet.ts";
import { Footprints } from "../../../../shared/game/packing.ts";
import type { Random } from "../../../../shared/game/random.ts";
import { cellsOf, normaliseShip, type Ship } from "../../../../shared/game/ship.ts";

/** `other` is the index of the ship in the way, and `cell` is one of its cells. */
export interface Obstacle {
  cause: "overlap" | "touching";
  other: number;
  cell: Cell;
}

/** A ship of the fleet, and the one of its cells, from 0, that was pointed at. */
export interface Found {
  index: number;
  ship: Ship;
  grip: number;
}

export function findShip(ships: readonly Ship[], cell: Cell): Found | null {
  for (const [index, ship] of ships.entries()) {
    const grip = gripOn(ship, cell);
    if (grip >= 0) return { index, ship, grip };
  }
  return null;
}

/** Which of a ship's cells this is, or -1. */
export function gripOn(ship: Ship, { row, col }: Cell): number {
  return cellsOf(ship).findIndex((own) => own.row === row && own.col === col);
}

export function grippedCell({ row, col, direction }: Ship, grip: number): Cell {
  return direction === "E" ? { row, col: col + grip } : { row: row + grip, col };
}

/** The ship with its `grip` cell as near to `cell` as the board's edges allow. */
export function movedTo(ship: Ship, grip: number, { row, col }: Cell, size: number): Ship {
  const start = (at: number): number => Math.min(Math.max(at - grip, 0), size - ship.length);
  return ship.direction === "E"
    ? { ...ship, row, col: start(col) }
    : { ...ship, row: start(row), col };
}

/** The ship turned about its `grip` cell, and moved back if it would leave the board. */
export function turnedAbout(ship: Ship, grip: number, size: number): Ship {
  const turned = normaliseShip({ ...ship, direction: ship.direction === "E" ? "S" : "E" });
  return movedTo(turned, grip, grippedCell(ship, grip), size);
}

/**
 * Every way to lay a ship across where it lies now, the least surprising first. Those through the
 * `grip` cell lead, so that a second tap on the same spot still finds the ship.
 */
export function turnsOf(ship: Ship, grip: number, size: number): Ship[] {
  const turned = turnedAbout(ship, grip, size);
  const grips = Array.from({ length: ship.length }, (_, each) => each).sort(
    (a, b) => Math.abs(a - grip) - Math.abs(b - grip),
  );
  return grips.flatMap((pivot) =>
    grips.map((own) => movedTo(turned, own, grippedCell(ship, pivot), size)),
  );
}

/** What keeps the ship at `index` from moving to `moved`, which must be on the board. */
export function findObstacle(
  { ships, rules }: { ships: readonly Ship[]; rules: FleetRules },
  index: number,
  moved: Ship,
): Obstacle | null {
  // Checked last, the moved ship is always the one at fault and never the `other`.
  const fault = findFleetFault([...ships.toSpliced(index, 1), moved], rules);
  if (!fault || !("other" in fault)) return null;
  const { cause, other, cell } = fault;
  return { cause, cell, other: other < index ? other : other + 1 };
}

/** A place for one more ship, searching on from a random one. */
export function findFreePosition(
  ships: readonly Ship[],
  length: number,
  { size, touching }: FleetRules,
  random: Random,
): Ship | null {
  const footprints = new Footprints(size, touching);
  for (const ship of ships) footprints.add(ship);
  const places = 2 * size ** 2;
  const first = random(places);
  for (let step = 0; step < places; step++) {
    const place = (first + step) % places;
    const cell = cellAt(Math.floor(place / 2), size);
    const lying = normaliseShip({ ...cell, direction: place % 2 === 0 ? "E" : "S", length });
    const ship = movedTo(lying, 0, cell, size);
    if (footprints.hasRoomFor(ship)) return ship;
  }
  return null;
}

export function isSameShip(a: Ship, b: Ship | undefined): boolean {
  return (
    a.row === b?.row && a.col === b.col && a.direction === b.direction && a.length === b.length
  );
}
