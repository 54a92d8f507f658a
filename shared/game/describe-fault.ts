/** Says in a sentence why a fleet is not legal. */
import { LIMITS } from "../core/limits.ts";
import { cellName } from "./cell.ts";
import type { FleetFault, FleetRules } from "./fleet.ts";
import { listLengths } from "./list-lengths.ts";
import { lengthsOf, type Ship } from "./ship.ts";

export function describeFault(
  fault: FleetFault,
  ships: readonly Ship[],
  rules: FleetRules,
): string {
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
