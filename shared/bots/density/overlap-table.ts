/**
 * Summed-area tables of weighted placements, which give the total weight that conflicts with
 * another placement in four look-ups. Two intervals overlap when one starts before the other ends
 * and does not end before it starts. In two dimensions that makes four terms, one for each corner.
 */
import type { Placement } from "./placements.ts";

/** Used in place of zero, so that logarithms stay finite. */
export const EPSILON = 1e-9;

const TOP_LEFT = 0;
const TOP_RIGHT = 1;
const BOTTOM_LEFT = 2;
const BOTTOM_RIGHT = 3;
const CORNERS = 4;

export class OverlapTable {
  #size = 0;
  #stride = 0;
  #sums = new Float64Array(0);

  /** Rebuilds the tables from these placements, each with its weight times `scale`. */
  fill(size: number, placements: readonly Placement[], weights: Float64Array, scale: number): void {
    const stride = (size + 1) * CORNERS;
    const needed = (size + 1) * stride;
    if (this.#sums.length < needed) this.#sums = new Float64Array(needed);
    const sums = this.#sums.fill(0, 0, needed);
    this.#size = size;
    this.#stride = stride;
    let index = 0;
    for (const placement of placements) {
      const weight = scale * (weights[index++] ?? 0);
      const top = (placement.top + 1) * stride;
      const bottom = (placement.bottom + 1) * stride;
      const left = (placement.left + 1) * CORNERS;
      const right = (placement.right + 1) * CORNERS;
      addTo(sums, top + left + TOP_LEFT, weight);
      addTo(sums, top + right + TOP_RIGHT, weight);
      addTo(sums, bottom + left + BOTTOM_LEFT, weight);
      addTo(sums, bottom + right + BOTTOM_RIGHT, weight);
    }
    for (let row = stride; row < needed; row += stride) {
      for (let corner = 0; corner < CORNERS; corner++) {
        let inRow = 0;
        for (let at = row + CORNERS + corner; at < row + stride; at += CORNERS) {
          inRow += sums[at] ?? 0;
          sums[at] = inRow + (sums[at - stride] ?? 0);
        }
      }
    }
  }

  /**
   * Writes each placement's free share: the part of a total weight of 1 that does not conflict with
   * it.
   */
  measureFreeShares(
    placements: readonly Placement[],
    margin: number,
    freeShares: Float64Array,
  ): void {
    const sums = this.#sums;
    const stride = this.#stride;
    const size = this.#size;
    let index = 0;
    for (const placement of placements) {
      const top = Math.max(placement.top - margin, 0) * stride;
      const bottom = Math.min(placement.bottom + margin + 1, size) * stride;
      const left = Math.max(placement.left - margin, 0) * CORNERS;
      const right = Math.min(placement.right + margin + 1, size) * CORNERS;
      const conflicting =
        (sums[bottom + right + TOP_LEFT] ?? 0) -
        (sums[bottom + left + TOP_RIGHT] ?? 0) -
        (sums[top + right + BOTTOM_LEFT] ?? 0) +
        (sums[top + left + BOTTOM_RIGHT] ?? 0);
      freeShares[index++] = conflicting < 1 - EPSILON ? 1 - conflicting : EPSILON;
    }
  }
}

function addTo(sums: Float64Array, at: number, weight: number): void {
  sums[at] = (sums[at] ?? 0) + weight;
}
