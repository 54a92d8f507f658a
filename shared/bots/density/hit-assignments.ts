/** Lists every way in which ships afloat can account for all the open hits. */
import { conflicts } from "./placements.ts";
import type { HitPlacement, Candidates } from "./candidates.ts";

const MAX_STEPS = 20_000;

/**
 * Calls `visit` with each assignment's placements, and with how many ships of each class it leaves
 * unhit. Both arrays are reused. False if there were too many assignments to finish.
 */
export function forEachHitAssignment(
  { classes, hitPlacements, margin }: Candidates,
  hits: readonly number[],
  visit: (chosen: readonly HitPlacement[], unhit: readonly number[]) => void,
): boolean {
  // The hit with the fewest placements goes first, so that dead ends are found early.
  const choices = hits
    .map((hit) => ({
      hit,
      through: hitPlacements.filter((hitPlacement) => hitPlacement.hits.includes(hit)),
    }))
    .sort((a, b) => a.through.length - b.through.length);
  const unhit = classes.map((shipClass) => shipClass.count);
  const chosen: HitPlacement[] = [];
  let steps = 0;

  function isAssigned(hit: number): boolean {
    for (const hitPlacement of chosen) if (hitPlacement.hits.includes(hit)) return true;
    return false;
  }

  function fits({ placement }: HitPlacement): boolean {
    for (const other of chosen) if (conflicts(placement, other.placement, margin)) return false;
    return true;
  }

  function assignFrom(index: number): boolean {
    const choice = choices[index];
    if (!choice) {
      visit(chosen, unhit);
      return true;
    }
    if (isAssigned(choice.hit)) return assignFrom(index + 1);
    for (const hitPlacement of choice.through) {
      if (++steps > MAX_STEPS) return false;
      const left = unhit[hitPlacement.shipClass] ?? 0;
      if (left === 0 || !fits(hitPlacement)) continue;
      unhit[hitPlacement.shipClass] = left - 1;
      chosen.push(hitPlacement);
      if (!assignFrom(index + 1)) return false;
      chosen.pop();
      unhit[hitPlacement.shipClass] = left;
    }
    return true;
  }

  return assignFrom(0);
}
