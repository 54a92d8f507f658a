/** The usual probability density bot, as a baseline: it counts the placements over each cell. */
import type { PlacementStyle } from "../model/placement-styles.ts";
import { addAlong } from "../density/placements.ts";
import { findCandidates, weightOf } from "../density/candidates.ts";
import type { TargetingStrategy } from "./strategy.ts";

/** A placement's weight is multiplied by this for each open hit on it. */
const HIT_FACTOR = 100;

/** A counter that weights each placement as `style` does. */
export function counterStrategy(style: PlacementStyle): TargetingStrategy {
  return (grid) => {
    const candidates = findCandidates(grid, style);
    if (!candidates) return null;
    const scores = new Float64Array(grid.marks.length);
    for (const { count, clear } of candidates.classes) {
      for (const placement of clear)
        addAlong(scores, placement, count * weightOf(candidates, placement));
    }
    for (const { placement, shipClass, hits } of candidates.hitPlacements) {
      const count = candidates.classes[shipClass]?.count ?? 0;
      addAlong(
        scores,
        placement,
        count * weightOf(candidates, placement) * HIT_FACTOR ** hits.length,
      );
    }
    return scores;
  };
}
