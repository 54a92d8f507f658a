/** The chance of a ship in each cell, for a shooter who assumes nothing about the hider. */
import { gridOf, UNTRIED } from "./model/target-grid.ts";
import { PLACEMENT_STYLES } from "./model/placement-styles.ts";
import type { Knowledge } from "./knowledge.ts";
import { densityOf } from "./density/mixture.ts";
import { findCandidates } from "./density/candidates.ts";

/**
 * By cell index, the probability that an untried cell holds a ship if all legal fleets are equally
 * likely, and 0 for tried cells. It is an estimate, which is closest when few ships are afloat.
 */
export function shipChances(knowledge: Knowledge): Float64Array {
  const grid = gridOf(knowledge);
  const candidates = findCandidates(grid, PLACEMENT_STYLES.uniform);
  const density = candidates && densityOf(grid, candidates);
  const chances = new Float64Array(grid.marks.length);
  if (!density) return chances;
  for (let cell = 0; cell < chances.length; cell++) {
    if (grid.marks[cell] !== UNTRIED) continue;
    chances[cell] = Math.min((density.struck[cell] ?? 0) + (density.unhit[cell] ?? 0), 1);
  }
  return chances;
}
