/**
 * The pairwise estimate's working state for the unhit ships of one length. Groups are reused, since
 * allocating their arrays would cost more than the rest of a move.
 */
import { LIMITS } from "../../core/limits.ts";
import { OverlapTable, EPSILON } from "./overlap-table.ts";
import { addAlong, type Placement } from "./placements.ts";
import type { ShipClass, HitPlacement, Candidates } from "./candidates.ts";

export const MAX_SIZE = 30;
/** Bounds both the clear placements of one length and all placements through hits. */
export const MAX_PLACEMENTS = 2 * MAX_SIZE ** 2;
const MAX_CLASSES = LIMITS.maxShipLength;

const byPlacement = (): Float64Array => new Float64Array(MAX_PLACEMENTS);
const struckOverlaps = new OverlapTable();
const struckFreeShares = byPlacement();

/** Its sums are over all hit assignments, each multiplied by the assignment's weight. */
export class LengthGroup {
  readonly index: number;
  shipClass: ShipClass = { length: 0, count: 0, clear: [] };
  /** The total weight of its clear placements. */
  mass = EPSILON;
  /**
   * By class, the log probability that a ship of this group and one of that class do not conflict.
   */
  readonly logFit = new Float64Array(MAX_CLASSES);

  readonly #overlaps = new OverlapTable();
  readonly #weights = byPlacement();
  /** By class and then clear placement, the share of that class's placements that stay free. */
  readonly #freeShares = Array.from({ length: MAX_CLASSES }, byPlacement);
  /** By placement through hits, the share of this class's placements that stay free. */
  readonly #hitFreeShares = byPlacement();

  /** The weighted sum of the number of unhit ships in this group. */
  #unhit = EPSILON;
  /** By class, the weighted sum of the other unhit ships, for each unhit ship of this group. */
  readonly #otherUnhit = new Float64Array(MAX_CLASSES);
  /** As `#unhit`, but as if hit ships blocked nothing: in total, and by placement through hits. */
  #unblocked = EPSILON;
  readonly #unblockedByHitPlacement = byPlacement();

  constructor(index: number) {
    this.index = index;
  }

  load(
    size: number,
    candidates: Candidates,
    shipClass: ShipClass,
    hitPlacements: readonly Placement[],
  ): void {
    const weights = this.#weights;
    let mass = 0;
    let index = 0;
    for (const placement of shipClass.clear)
      mass += weights[index++] = candidates.weights[placement.zone];
    this.shipClass = shipClass;
    this.mass = Math.max(mass, EPSILON);
    this.#overlaps.fill(size, shipClass.clear, weights, 1 / this.mass);
    this.#overlaps.measureFreeShares(hitPlacements, candidates.margin, this.#hitFreeShares);
    this.#unhit = this.#unblocked = 0;
    this.#otherUnhit.fill(0);
    this.#unblockedByHitPlacement.fill(0, 0, hitPlacements.length);
  }

  /** Measures this group's conflicts with every group. All must be loaded first. */
  measureConflicts(groups: readonly LengthGroup[], margin: number): void {
    const { clear, count } = this.shipClass;
    const weights = this.#weights;
    for (const other of groups) {
      const freeShares = this.#freeShares[other.index];
      if (!freeShares || (other === this && count === 1)) continue;
      other.#overlaps.measureFreeShares(clear, margin, freeShares);
      let fitting = 0;
      for (let i = 0; i < clear.length; i++) fitting += (weights[i] ?? 0) * (freeShares[i] ?? 0);
      this.logFit[other.index] = Math.log(Math.max(fitting / this.mass, EPSILON));
    }
  }

  /** The share of this class's placements that an assignment's hit ships leave free. */
  freeShareBeside(chosen: readonly HitPlacement[]): number {
    let freeShare = 1;
    for (const hitPlacement of chosen) freeShare *= this.#hitFreeShares[hitPlacement.index] ?? 1;
    return freeShare;
  }

  addAssignment(chosen: readonly HitPlacement[], unhit: readonly number[], weight: number): void {
    const ships = weight * (unhit[this.index] ?? 0);
    if (ships === 0) return;
    this.#unhit += ships;
    for (let other = 0; other < unhit.length; other++) {
      const others = (unhit[other] ?? 0) - (other === this.index ? 1 : 0);
      this.#otherUnhit[other] = (this.#otherUnhit[other] ?? 0) + ships * others;
    }
    const unblocked = ships / this.freeShareBeside(chosen);
    this.#unblocked += unblocked;
    for (const { index } of chosen) {
      this.#unblockedByHitPlacement[index] =
        (this.#unblockedByHitPlacement[index] ?? 0) + unblocked;
    }
  }

  /**
   * Adds the group's density, times `scale`, to `cells`. It overwrites the weights, so call it
   * once.
   */
  spread(
    cells: Float64Array,
    scale: number,
    size: number,
    margin: number,
    hitPlacements: readonly Placement[],
  ): void {
    if (this.#unhit === 0) return;
    const { clear } = this.shipClass;
    this.#freeShares.forEach((freeShares, other) => {
      this.#weighByFreeShare(freeShares, (this.#otherUnhit[other] ?? 0) / this.#unhit);
    });
    if (hitPlacements.length > 0) {
      struckOverlaps.fill(size, hitPlacements, this.#unblockedByHitPlacement, 1 / this.#unblocked);
      struckOverlaps.measureFreeShares(clear, margin, struckFreeShares);
      this.#weighByFreeShare(struckFreeShares, 1);
    }
    const weights = this.#weights;
    let mass = 0;
    for (let i = 0; i < clear.length; i++) mass += weights[i] ?? 0;
    if (mass === 0) return;
    const each = (scale * this.#unhit) / mass;
    let index = 0;
    for (const placement of clear) addAlong(cells, placement, each * (weights[index++] ?? 0));
  }

  /**
   * Multiplies each placement's weight by its free share, once for each of `ships` (may be
   * fractional).
   */
  #weighByFreeShare(freeShares: Float64Array, ships: number): void {
    const weights = this.#weights;
    const { length } = this.shipClass.clear;
    for (let left = ships; left > EPSILON; left--) {
      const part = Math.min(left, 1);
      for (let i = 0; i < length; i++) {
        weights[i] = (weights[i] ?? 0) * (1 - part + part * (freeShares[i] ?? 0));
      }
    }
  }
}
