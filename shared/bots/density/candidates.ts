/**
 * The placements that the shots so far allow for each ship afloat, ignoring the other ships afloat.
 */
import { normaliseShip, type Ship } from "../../game/ship.ts";
import { HIT, MISS, SUNK, UNTRIED, type TargetGrid } from "../model/target-grid.ts";
import type { PlacementStyle } from "../model/placement-styles.ts";
import { placementsOf, type Placement } from "./placements.ts";

/** The ships afloat of one length. */
export interface ShipClass {
  length: number;
  count: number;
  /** Placements on untried cells only. */
  clear: Placement[];
}

/** A placement that covers at least one open hit. */
export interface HitPlacement {
  /** Its index in `Candidates.hitPlacements`. */
  index: number;
  placement: Placement;
  /** An index into `Candidates.classes`. */
  shipClass: number;
  hits: number[];
}

export interface Candidates {
  /** Shortest first. */
  classes: ShipClass[];
  hitPlacements: HitPlacement[];
  weights: PlacementStyle["weights"];
  /** The cells of water that must lie between ships. */
  margin: number;
}

/** A mark for an untried cell that only the ship of the hit beside it can use. */
const BESIDE_HIT = 4;

/** Null if the ships seen so far touch where they should not. */
export function findCandidates(
  grid: TargetGrid,
  { weights, apart }: PlacementStyle,
): Candidates | null {
  const margin = apart || !grid.touching ? 1 : 0;
  const marks = margin === 0 ? grid.marks : marksWithMargins(grid);
  if (!marks) return null;
  const [, , endOnRim, interior] = weights;
  const keepsToRim = endOnRim === 0 && interior === 0;
  const classes: ShipClass[] = [];
  const hitPlacements: HitPlacement[] = [];
  for (let length = 1; length < grid.afloat.length; length++) {
    const count = grid.afloat[length] ?? 0;
    if (count <= 0) continue;
    const clear: Placement[] = [];
    const table = placementsOf(grid.size, length);
    for (const placement of keepsToRim ? table.rim : table.all) {
      const seen = marksAlong(marks, placement);
      if (seen === 1 << UNTRIED) clear.push(placement);
      // A ship that is hit in every cell would have sunk.
      else if (seen & (1 << HIT) && seen !== 1 << HIT) {
        const hits = hitsWithin(grid, placement, 0);
        if (margin === 0 || hitsWithin(grid, placement, margin).length === hits.length) {
          hitPlacements.push({
            index: hitPlacements.length,
            placement,
            shipClass: classes.length,
            hits,
          });
        }
      }
    }
    classes.push({ length, count, clear });
  }
  return { classes, hitPlacements, weights, margin };
}

export function weightOf({ weights }: Candidates, placement: Placement): number {
  return weights[placement.zone];
}

/** A bit for each mark on a placement's cells, or 0 if one of them rules it out. */
function marksAlong(marks: Uint8Array, { start, step, length }: Placement): number {
  let seen = 0;
  for (let i = 0, cell = start; i < length; i++, cell += step) {
    const mark = marks[cell] ?? MISS;
    if (mark === MISS || mark === SUNK) return 0;
    seen |= 1 << mark;
  }
  return seen;
}

function hitsWithin({ size, marks }: TargetGrid, placement: Placement, margin: number): number[] {
  const hits: number[] = [];
  const bottom = Math.min(placement.bottom + margin, size - 1);
  const right = Math.min(placement.right + margin, size - 1);
  for (let row = Math.max(placement.top - margin, 0); row <= bottom; row++) {
    for (let col = Math.max(placement.left - margin, 0); col <= right; col++) {
      if (marks[row * size + col] === HIT) hits.push(row * size + col);
    }
  }
  return hits;
}

function marksWithMargins({ size, marks: plain, sunk, hits }: TargetGrid): Uint8Array | null {
  const marks = plain.slice();
  for (const ship of sunk) {
    if (surround(marks, size, normaliseShip(ship), MISS) > ship.length) return null;
  }
  for (const hit of hits) {
    const cell: Ship = { row: Math.floor(hit / size), col: hit % size, direction: "E", length: 1 };
    surround(marks, size, cell, BESIDE_HIT);
  }
  return marks;
}

/** Marks the untried cells around a ship, and counts the struck cells on and around it. */
function surround(marks: Uint8Array, size: number, ship: Ship, mark: number): number {
  const bottom = Math.min(ship.row + (ship.direction === "S" ? ship.length : 1), size - 1);
  const right = Math.min(ship.col + (ship.direction === "E" ? ship.length : 1), size - 1);
  let struck = 0;
  for (let row = Math.max(ship.row - 1, 0); row <= bottom; row++) {
    for (let col = Math.max(ship.col - 1, 0); col <= right; col++) {
      const seen = marks[row * size + col];
      if (seen === UNTRIED) marks[row * size + col] = mark;
      else if (seen === HIT || seen === SUNK) struck++;
    }
  }
  return struck;
}
