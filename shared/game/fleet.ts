/** The one check that turns a list of ships into a legal fleet. */
import { LIMITS } from "../core/limits.ts";
import { accept, refuse, type Result } from "../core/result.ts";
import { cellIndex, cellName, isOnBoard, neighboursOf, type Cell } from "./cell.ts";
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

function describeFault(fault: FleetFault, ships: readonly Ship[], rules: FleetRules): string {
  const { size, fleet } = rules;
  switch (fault.cause) {
    case "no-ships":
      return "A fleet needs at least one ship.";
    case "too-many-ships":
      return `A fleet has at most ${LIMITS.maxShips} ships.`;
    case "wrong-lengths":
      return `This room needs ships of ${listLengths(fleet)}; the fleet has ${listLengths(lengthsOf(ships))}.`;
    case "bad-length":
      return `Ship ${fault.ship + 1} must be 1 to ${LIMITS.maxShipLength} cells long.`;
    case "off-board":
      return `Ship ${fault.ship + 1} does not fit on the ${size} by ${size} board.`;
    case "overlap":
      return `Two ships overlap at ${cellName(fault.cell, size)}.`;
    case "touching":
      return `Two ships touch at ${cellName(fault.cell, size)}, and in this room they may not.`;
  }
}

const MOST_LISTED_SINGLY = 12;

/** Lengths as a sentence lists them: `5, 4, 3`, or for a large fleet `5 (×100), 4 (×2), 3`. */
export function listLengths(fleet: FleetRules["fleet"]): string {
  if (fleet === "any") return "any length";
  const lengths = longestFirst(fleet);
  if (lengths.length <= MOST_LISTED_SINGLY) return lengths.join(", ");
  const groups = [...new Set(lengths)].map((length) => {
    const count = lengths.filter((other) => other === length).length;
    return count === 1 ? length : `${length} (×${count})`;
  });
  return groups.join(", ");
}
