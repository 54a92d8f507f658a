/**
 * Probability distributions over fleets, used both to place a fleet and as priors when firing at
 * one.
 */
import { normaliseShip, type Ship } from "../../game/ship.ts";

const CORNER = 0;
/** Wholly on the rim, but in no corner. */
export const RIM = 1;
/** With one end on the rim. */
const END_ON_RIM = 2;
const INTERIOR = 3;

export type Zone = typeof CORNER | typeof RIM | typeof END_ON_RIM | typeof INTERIOR;

/** A legal fleet is as likely as the product of its ships' weights. */
export interface PlacementStyle {
  /** A ship's weight by its zone, from 0 to 1. */
  weights: readonly [corner: number, rim: number, endOnRim: number, interior: number];
  /** Ships never touch, even where the rules let them. */
  apart: boolean;
}

export const PLACEMENT_STYLES = {
  uniform: { weights: [1, 1, 1, 1], apart: false },
  rim: { weights: [1, 1, 0, 0], apart: false },
  "mild-rim": { weights: [1, 1, 0.47, 0.47], apart: false },
  apart: { weights: [1, 1, 1, 1], apart: true },
  // Favours the cells that a placement counter tries last, but too weakly to be worth exploiting.
  expert: { weights: [1, 0.45, 0.22, 0.15], apart: false },
} as const satisfies Record<string, PlacementStyle>;

export function zoneOf(ship: Ship, size: number): Zone {
  const { row, col, direction, length } = normaliseShip(ship);
  const [lane, offset] = direction === "E" ? [row, col] : [col, row];
  const endsOnRim = offset === 0 || offset + length === size;
  if (lane === 0 || lane === size - 1) return endsOnRim ? CORNER : RIM;
  if (!endsOnRim) return INTERIOR;
  return length === 1 ? RIM : END_ON_RIM;
}
