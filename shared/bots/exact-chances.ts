/** Counts every fleet that agrees with the shots so far, by a depth-first search of bounded length. */
import type { Candidates, HitPlacement, ShipClass } from "./density/candidates.ts";
import { addAlong, conflicts, type Placement } from "./density/placements.ts";
import type { TargetGrid } from "./model/target-grid.ts";

/** Ships get in each other's way, so a search can be this much shorter than its upper bound. */
const PRUNING = 20;
/** What a level of the search costs besides its placements. */
const CALL_STEPS = 10;

/**
 * By cell index, the share of those fleets that have a ship afloat there. Null if there are none,
 * or if counting would try more than `maxSteps` placements.
 */
export function exactChances(
  { marks, hits }: TargetGrid,
  { classes, hitPlacements, margin }: Candidates,
  maxSteps: number,
): Float64Array | null {
  const fleetsByCell = new Float64Array(marks.length);
  let stepsLeft = maxSteps;

  function fitting(placements: Placement[], placed: Placement): Placement[] {
    stepsLeft -= placements.length;
    return placements.filter((other) => !conflicts(placed, other, margin));
  }

  /** Each fleet has one ship on the first open hit, so trying each such ship counts a fleet once. */
  function coverHits(open: number[], options: HitPlacement[], ships: ShipClass[]): number {
    const [hit] = open;
    if (hit === undefined) {
      if (upperBoundOf(ships) > PRUNING * maxSteps) stepsLeft = -1;
      return placeUnhit(ships.filter(({ count }) => count > 0).reverse());
    }
    let total = 0;
    for (const { placement, shipClass, hits: covered } of options) {
      if (stepsLeft < 0) break;
      if (!covered.includes(hit) || ships[shipClass]?.count === 0) continue;
      stepsLeft -= options.length;
      const fleets = coverHits(
        open.filter((other) => !covered.includes(other)),
        options.filter((other) => !conflicts(placement, other.placement, margin)),
        ships.map(({ length, count, clear }, index) => ({
          length,
          count: index === shipClass ? count - 1 : count,
          clear: fitting(clear, placement),
        })),
      );
      addAlong(fleetsByCell, placement, fleets);
      total += fleets;
    }
    return total;
  }

  /** Ships of one length take their placements in order, since swapping two gives the same fleet. */
  function placeUnhit([ships, ...others]: ShipClass[]): number {
    if (!ships) return 1;
    const { length, count, clear } = ships;
    if (count === 1 && others.length === 0) {
      for (const placement of clear) addAlong(fleetsByCell, placement, 1);
      return clear.length;
    }
    let total = 0;
    for (const [index, placement] of clear.entries()) {
      if (stepsLeft < 0) break;
      const rest = others.map((other) => ({ ...other, clear: fitting(other.clear, placement) }));
      if (count > 1) {
        const later = fitting(clear.slice(index + 1), placement);
        rest.unshift({ length, count: count - 1, clear: later });
      }
      stepsLeft -= CALL_STEPS;
      const fleets = placeUnhit(rest);
      addAlong(fleetsByCell, placement, fleets);
      total += fleets;
    }
    return total;
  }

  const total = coverHits(hits, hitPlacements, classes);
  return stepsLeft < 0 || total === 0 ? null : fleetsByCell.map((fleets) => fleets / total);
}

/** The number of fleets if ships could overlap. */
function upperBoundOf(ships: ShipClass[]): number {
  let fleets = 1;
  for (const { count, clear } of ships) {
    if (count > clear.length) return 0;
    for (let nth = 0; nth < count; nth++) fleets *= (clear.length - nth) / (nth + 1);
  }
  return fleets;
}
