/** The chance of a ship in each cell, for a shooter who assumes nothing about the hider. */
import { findCandidates, type Candidates } from "./density/candidates.ts";
import { densityOf } from "./density/mixture.ts";
import { addAlong } from "./density/placements.ts";
import { exactChances } from "./exact-chances.ts";
import type { Knowledge } from "./knowledge.ts";
import { PLACEMENT_STYLES } from "./model/placement-styles.ts";
import { gridOf, UNTRIED, type TargetGrid } from "./model/target-grid.ts";

export interface Chances {
  /**
   * By cell index, the probability that an untried cell holds a ship if all legal fleets are
   * equally likely, and 0 for tried cells.
   */
  chances: Float64Array;
  /** An estimate is never 1, and is 0 only where no ship afloat fits. */
  isEstimate: boolean;
}

const MAX_STEPS_PER_TURN = 1_000_000;
/** Divided by the number of cells, since a larger board has more turns to review. */
const MAX_STEPS_PER_GAME = 100_000_000;
const [LOWEST_ESTIMATE, HIGHEST_ESTIMATE] = [1e-6, 0.99];

/** Exact if the fleets can be counted in `maxSteps`, and otherwise an estimate. */
export function shipChances(
  knowledge: Knowledge,
  maxSteps = Math.min(MAX_STEPS_PER_TURN, MAX_STEPS_PER_GAME / knowledge.size ** 2),
): Chances {
  const grid = gridOf(knowledge);
  const candidates = findCandidates(grid, PLACEMENT_STYLES.uniform);
  if (!candidates) return { chances: new Float64Array(grid.marks.length), isEstimate: true };
  const exact = exactChances(grid, candidates, maxSteps);
  const chances = exact ?? estimateChances(grid, candidates);
  for (let cell = 0; cell < chances.length; cell++) {
    if (grid.marks[cell] !== UNTRIED) chances[cell] = 0;
  }
  return { chances, isEstimate: exact === null };
}

function estimateChances(grid: TargetGrid, candidates: Candidates): Float64Array {
  const fitting = new Float64Array(grid.marks.length);
  for (const { placement } of candidates.hitPlacements) addAlong(fitting, placement, 1);
  for (const { clear } of candidates.classes) {
    for (const placement of clear) addAlong(fitting, placement, 1);
  }
  const density = densityOf(grid, candidates);
  return fitting.map((placements, cell) => {
    const chance = (density?.struck[cell] ?? 0) + (density?.unhit[cell] ?? 0);
    return placements === 0 ? 0 : Math.min(Math.max(chance, LOWEST_ESTIMATE), HIGHEST_ESTIMATE);
  });
}
