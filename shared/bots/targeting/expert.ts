/** The expert: it fires where a ship is likeliest, leaning to cells that shorten the whole hunt. */
import type { TargetGrid } from "../model/target-grid.ts";
import { PLACEMENT_STYLES } from "../model/placement-styles.ts";
import { densityOf } from "../density/mixture.ts";
import { findCandidates } from "../density/candidates.ts";
import { parityScores } from "./parity.ts";

const STYLE_PRIORS = [
  { style: PLACEMENT_STYLES.rim, prior: 0.002 },
  { style: PLACEMENT_STYLES.apart, prior: 0.07 },
];
/** By the length of the shortest ship afloat, the bonus for a cell on its best parity pattern. */
const PARITY_BONUS = [0, 0, 0.5, 0.2, 0.2, 0.2];
const PARITY_DECAY_SHOTS = 1.5;
/** The weight of finding a new ship, relative to hitting one that is already damaged. */
const UNHIT_WEIGHT = 1.5;

export function expertStrategy(grid: TargetGrid): Float64Array | null {
  const candidates = findCandidates(grid, PLACEMENT_STYLES.uniform);
  const shortest = candidates?.classes[0];
  const density = candidates && densityOf(grid, candidates, STYLE_PRIORS);
  if (!density || !shortest) return null;
  const bonus = PARITY_BONUS[shortest.length] ?? 0;
  const scores = parityScores(grid.size, shortest, PARITY_DECAY_SHOTS);
  for (let cell = 0; cell < scores.length; cell++) {
    const search = ((density.unhit[cell] ?? 0) * (1 + bonus * (scores[cell] ?? 0))) / (1 + bonus);
    scores[cell] = (density.struck[cell] ?? 0) + UNHIT_WEIGHT * search;
  }
  return scores;
}
