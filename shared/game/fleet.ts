/** The one check that turns a list of ships into a legal fleet. */
import { LIMITS } from "../core/limits.ts";
import { accept, refuse, type Result } from "../core/result.ts";
import { cellIndex, isOnBoard, neighboursOf, type Cell } from "./cell.ts";
import { describeFault } from "./describe-fault.ts";
import { cellsOf, lengthsOf, longestFirst, normaliseShip, type Ship } from "./ship.ts";

/** The rules that bear on a fleet. */
export interface FleetRules {
  size: number;
  /** Ship lengths, or `"any"` when the hider chooses them. */
  fleet: readonly number[] | "any";
  /** Whether ships may touch, diagonals included. */
  touching: boolean;
}

/** What is wrong with a fleet. `ship` and `other` are indexes into the list that was checked. */
export type FleetFault =
  | { cause: "no-ships" | "too-many-ships" | "wrong-lengths" }
  | { cause: "bad-length" | "off-board"; ship: number }
  | { cause: "overlap" | "touching"; ship: number; other: number; cell: Cell };

export function isShipLength(length: number): boolean {
  return Number.isInteger(length) && length >= 1 && length <= LIMITS.maxShipLength;
}

/** The first fault in the order of the ships, or null if the fleet is legal. */
export function findFleetFault(ships: readonly Ship[], rules: FleetRules): FleetFault | null {
  if (ships.length === 0) return { cause: "no-ships" };
  const { size } = rules;
  const owners = new Map<number, number>();
  for (const [ship, placed] of ships.entries()) {
    if (!isShipLength(placed.length)) return { cause: "bad-length", ship };
    const cells = cellsOf(placed);
    if (!cells.every((cell) => isOnBoard(cell, size))) return { cause: "off-board", ship };
    for (const cell of cells) {
      const other = owners.get(cellIndex(cell, size));
      if (other !== undefined) return { cause: "overlap", ship, other, cell };
    }
    for (const cell of rules.touching ? [] : cells.flatMap((own) => neighboursOf(own, size))) {
      const other = owners.get(cellIndex(cell, size));
      if (other !== undefined) return { cause: "touching", ship, other, cell };
    }
    for (const cell of cells) owners.set(cellIndex(cell, size), ship);
  }
  if (rules.fleet !== "any" && lengthsOf(ships).join() !== longestFirst(rules.fleet).join()) {
    return { cause: "wrong-lengths" };
  }
  return null;
}

/** Gives the ships in their normal form, or `bad-fleet` with the fault in its details. */
export function checkFleet(ships: readonly Ship[], rules: FleetRules): Result<Ship[]> {
  const fault: FleetFault | null =
    ships.length > LIMITS.maxShips ? { cause: "too-many-ships" } : findFleetFault(ships, rules);
  if (!fault) return accept(ships.map(normaliseShip));
  const lengths =
    fault.cause === "wrong-lengths" && rules.fleet !== "any"
      ? { lengths: longestFirst(rules.fleet), givenLengths: lengthsOf(ships) }
      : null;
  const details = { ...fault, ...lengths, size: rules.size };
  return refuse("bad-fleet", describeFault(fault, ships, rules), details);
}
