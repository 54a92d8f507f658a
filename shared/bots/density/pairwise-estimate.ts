/**
 * The pairwise estimate of the density. Open hits are assigned to ships exactly. Unhit ships are
 * taken as independent, then corrected for each pair that would conflict, which is exact for two
 * ships.
 */
import type { TargetGrid } from "../model/target-grid.ts";
import { forEachHitAssignment } from "./hit-assignments.ts";
import { LengthGroup, MAX_PLACEMENTS, MAX_SIZE } from "./length-group.ts";
import type { Density } from "./density.ts";
import { addAlong, type Placement } from "./placements.ts";
import { weightOf, type Candidates } from "./candidates.ts";

const MAX_SHIPS = 20;

export interface Estimate {
  /** The logarithm of the weight of all the ways to place the ships afloat. */
  logWeight: number;
  /** Adds `share` of this estimate to `density`. Call it once, before the slot's next estimate. */
  addTo(density: Density, share: number): void;
}

const slots: { groups: LengthGroup[]; hitPlacementSums: Float64Array }[] = [];

/** Whether a board and its fleet are small enough for the pairwise estimate. */
export function fitsPairwiseLimits({ size, lengths, sunk }: TargetGrid): boolean {
  return size <= MAX_SIZE && lengths.length - sunk.length <= MAX_SHIPS;
}

/** Estimates that are in use at the same time need different `slot`s. */
export function estimatePairwise(
  grid: TargetGrid,
  candidates: Candidates,
  slot = 0,
): Estimate | "impossible" | "too-hard" {
  if (candidates.hitPlacements.length > MAX_PLACEMENTS) return "too-hard";
  const scratch = (slots[slot] ??= {
    groups: [],
    hitPlacementSums: new Float64Array(MAX_PLACEMENTS),
  });
  const hitPlacements: Placement[] = [];
  for (const hitPlacement of candidates.hitPlacements) hitPlacements.push(hitPlacement.placement);
  const hitPlacementSums = scratch.hitPlacementSums.fill(0, 0, hitPlacements.length);
  const groups: LengthGroup[] = [];
  const counts: number[] = [];
  for (const shipClass of candidates.classes) {
    const group = (scratch.groups[groups.length] ??= new LengthGroup(groups.length));
    group.load(grid.size, candidates, shipClass, hitPlacements);
    groups.push(group);
    counts.push(shipClass.count);
  }
  for (const group of groups) group.measureConflicts(groups, candidates.margin);
  const logAllUnhit = logFitOf(groups, counts);
  let total = 0;

  const finished = forEachHitAssignment(candidates, grid.hits, (chosen, unhit) => {
    // Weights are relative to that of the whole fleet unhit.
    let weight = Math.exp(logFitOf(groups, unhit) - logAllUnhit);
    for (const hitPlacement of chosen) weight *= weightOf(candidates, hitPlacement.placement);
    for (const group of groups) {
      const { count, clear } = group.shipClass;
      const left = unhit[group.index] ?? 0;
      if (left > 0 && clear.length === 0) return;
      const freeShare = group.freeShareBeside(chosen);
      for (let ship = 1; ship <= count; ship++)
        weight *= ship > left ? ship / group.mass : freeShare;
    }
    total += weight;
    for (const { index } of chosen)
      hitPlacementSums[index] = (hitPlacementSums[index] ?? 0) + weight;
    for (const group of groups) group.addAssignment(chosen, unhit, weight);
  });
  if (!finished || !Number.isFinite(total)) return "too-hard";
  if (total === 0) return "impossible";

  let logWeight = logAllUnhit + Math.log(total);
  for (const { shipClass, mass } of groups) logWeight += shipClass.count * Math.log(mass);
  return {
    logWeight,
    addTo(density, share) {
      const scale = share / total;
      for (const { placement, index } of candidates.hitPlacements) {
        addAlong(density.struck, placement, scale * (hitPlacementSums[index] ?? 0));
      }
      for (const group of groups) {
        group.spread(density.unhit, scale, grid.size, candidates.margin, hitPlacements);
      }
    },
  };
}

/** The log probability that no two unhit ships conflict. `unhit` counts them by class. */
function logFitOf(groups: readonly LengthGroup[], unhit: readonly number[]): number {
  let sum = 0;
  for (const { index, logFit } of groups) {
    const ships = unhit[index] ?? 0;
    for (let other = 0; other <= index; other++) {
      const partners = other === index ? (ships - 1) / 2 : (unhit[other] ?? 0);
      sum += ships * partners * (logFit[other] ?? 0);
    }
  }
  return sum;
}
