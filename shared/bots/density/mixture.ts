/**
 * The density under an unknown placement style: a Bayesian mixture, weighted by each style's
 * posterior.
 */
import { emptyGrid, type TargetGrid } from "../model/target-grid.ts";
import { PLACEMENT_STYLES, zoneOf, type PlacementStyle } from "../model/placement-styles.ts";
import { estimatePairwise, fitsPairwiseLimits, type Estimate } from "./pairwise-estimate.ts";
import { emptyDensity, type Density } from "./density.ts";
import { addFittedDensity } from "./proportional-fitting.ts";
import { findCandidates, type Candidates } from "./candidates.ts";

/** A placement style and its prior odds, relative to 1 for uniform placement. */
export interface StylePrior {
  style: PlacementStyle;
  prior: number;
}

const NEGLIGIBLE = 0.002;
const MAX_CACHED = 500;
/** By board and fleet. */
const logNormalisers = new Map<string, Map<PlacementStyle, number>>();

/** `candidates` must be those of uniform placement. Null if no fleet agrees with the grid. */
export function densityOf(
  grid: TargetGrid,
  candidates: Candidates,
  priors: readonly StylePrior[] = [],
): Density | null {
  const density = emptyDensity(grid.size);
  const uniform = fitsPairwiseLimits(grid) ? estimatePairwise(grid, candidates) : "too-hard";
  if (uniform === "impossible") return null;
  if (uniform === "too-hard") return addFittedDensity(density, grid, candidates) ? density : null;

  const parts = [{ found: uniform, weight: 1 }];
  const logNormaliser = priors.length > 0 ? logNormaliserOf(grid) : null;
  for (const { style, prior } of priors) {
    const logSunk = logWeightOfSunk(grid, style);
    if (!logNormaliser || logSunk === -Infinity || (style.apart && !grid.touching)) continue;
    const slot = parts.length;
    const logNormaliserRatio =
      logNormaliser(style, slot) - logNormaliser(PLACEMENT_STYLES.uniform, slot);
    const found = estimateUnder(grid, style, slot);
    if (!found) continue;
    const weight =
      prior * Math.exp(logSunk + found.logWeight - uniform.logWeight - logNormaliserRatio);
    if (weight > NEGLIGIBLE && weight < Infinity) parts.push({ found, weight });
  }
  const total = parts.reduce((sum, { weight }) => sum + weight, 0);
  for (const { found, weight } of parts) found.addTo(density, weight / total);
  return density;
}

function estimateUnder(grid: TargetGrid, style: PlacementStyle, slot: number): Estimate | null {
  const candidates = findCandidates(grid, style);
  const found = candidates && estimatePairwise(grid, candidates, slot);
  return typeof found === "string" ? null : found;
}

function logWeightOfSunk({ sunk, size }: TargetGrid, style: PlacementStyle): number {
  let sum = 0;
  for (const ship of sunk) sum += Math.log(style.weights[zoneOf(ship, size)]);
  return sum;
}

/**
 * Gives a style's log normalising constant: the weight of all its fleets on an empty board. It is
 * NaN where it cannot be estimated, which leaves the style out of the mixture.
 */
function logNormaliserOf(grid: TargetGrid): (style: PlacementStyle, slot: number) => number {
  const key = `${grid.size} ${String(grid.touching)} ${grid.lengths.join("")}`;
  if (logNormalisers.size >= MAX_CACHED) logNormalisers.clear();
  const known = logNormalisers.get(key) ?? new Map<PlacementStyle, number>();
  logNormalisers.set(key, known);
  return (style, slot) => {
    let logWeight = known.get(style);
    if (logWeight === undefined) {
      const start = emptyGrid(grid);
      logWeight =
        (fitsPairwiseLimits(start) ? estimateUnder(start, style, slot) : null)?.logWeight ?? NaN;
      known.set(style, logWeight);
    }
    return logWeight;
  };
}
