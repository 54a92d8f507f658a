/** How the computer hides its fleet. */
import type { FleetRules } from "../game/fleet.ts";
import { packFleet } from "../game/packing.ts";
import { drawShips, randomFleet } from "../game/placement.ts";
import type { Random } from "../game/random.ts";
import { CLASSIC_FLEET } from "../game/rules.ts";
import { longestFirst, type Ship } from "../game/ship.ts";
import { accept, type Result } from "../core/result.ts";
import type { BotLevel } from "../protocol/view.ts";
import { PLACEMENT_STYLES, zoneOf, type PlacementStyle } from "./model/placement-styles.ts";

const MAX_DRAWS = 100_000;
const WEIGHT_STEPS = 1000;

/** A fleet too dense for the expert's placement style is placed as at the other levels. */
export function hideFleet(level: BotLevel, rules: FleetRules, random: Random): Result<Ship[]> {
  const ships =
    level === "expert" ? drawFleet(PLACEMENT_STYLES.expert, rules, random, MAX_DRAWS) : null;
  return ships ? accept(ships) : randomFleet({ ...rules, fleet: lengthsToHide(rules) }, random);
}

/**
 * Draws a fleet from the style's distribution. Null if `maxDraws` ship draws give no legal fleet.
 */
export function drawFleet(
  style: PlacementStyle,
  rules: FleetRules,
  random: Random,
  maxDraws: number,
): Ship[] | null {
  const touching = rules.touching && !style.apart;
  const keeps = (ship: Ship): boolean =>
    random(WEIGHT_STEPS) < style.weights[zoneOf(ship, rules.size)] * WEIGHT_STEPS;
  return drawShips(lengthsToHide(rules), { ...rules, touching }, random, { maxDraws, keeps });
}

/**
 * The rules' lengths. Under "any", the classic fleet, less its longest ships if it does not fit.
 */
function lengthsToHide(rules: FleetRules): number[] {
  if (rules.fleet !== "any") return longestFirst(rules.fleet);
  const lengths = longestFirst(CLASSIC_FLEET);
  while (lengths.length > 1 && !packFleet(lengths, rules)) lengths.shift();
  return lengths;
}
