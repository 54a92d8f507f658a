/**
 * The density by iterative proportional fitting, where the pairwise estimate would take too long.
 * It rescales the placements until each open hit has one ship on it and each class has its number
 * of ships.
 */
import type { TargetGrid } from "../model/target-grid.ts";
import type { Density } from "./density.ts";
import { addAlong } from "./placements.ts";
import type { Candidates } from "./candidates.ts";

const ROUNDS = 12;

/**
 * Adds the density under uniform placement. False, with nothing added, if no placement covers a
 * hit.
 */
export function addFittedDensity(
  density: Density,
  grid: TargetGrid,
  candidates: Candidates,
): boolean {
  const classes = candidates.classes.map(({ count, clear }) => {
    return { count, clear, share: count / (clear.length + 1), hitPlacements: [] as Shared[] };
  });
  const byHit = new Map(grid.hits.map((hit) => [hit, [] as Shared[]]));
  const hitPlacements = candidates.hitPlacements.map(({ placement, shipClass, hits }) => {
    const hitPlacement = { placement, share: classes[shipClass]?.share ?? 0 };
    classes[shipClass]?.hitPlacements.push(hitPlacement);
    for (const hit of hits) byHit.get(hit)?.push(hitPlacement);
    return hitPlacement;
  });
  const placementsByHit = [...byHit.values()];
  if (placementsByHit.some((throughHit) => throughHit.length === 0)) return false;

  for (let round = 0; round < ROUNDS; round++) {
    for (const shipClass of classes) {
      const ships = shipClass.share * shipClass.clear.length + sumOf(shipClass.hitPlacements);
      if (ships === 0) continue;
      shipClass.share *= shipClass.count / ships;
      scale(shipClass.hitPlacements, shipClass.count / ships);
    }
    for (const throughHit of placementsByHit) scale(throughHit, 1 / sumOf(throughHit));
  }

  for (const { placement, share } of hitPlacements) addAlong(density.struck, placement, share);
  for (const { clear, share } of classes) {
    for (const placement of clear) addAlong(density.unhit, placement, share);
  }
  return true;
}

interface Shared {
  share: number;
}

function sumOf(hitPlacements: readonly Shared[]): number {
  let sum = 0;
  for (const { share } of hitPlacements) sum += share;
  return sum;
}

function scale(hitPlacements: readonly Shared[], factor: number): void {
  for (const hitPlacement of hitPlacements) hitPlacement.share *= factor;
}
