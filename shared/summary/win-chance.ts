/**
 * Estimates each side's chance of winning a duel, from public facts alone. It works out the mean and
 * variance of the turns that each side still needs, and puts their difference through a logistic curve.
 */
import type { Rules } from "../game/rules.ts";
import { bySeat, type Seat } from "../game/seat.ts";
import type { View } from "../protocol/view.ts";
import { searchProgressOf, type SearchProgress } from "./search-progress.ts";

export interface Position {
  turnRule: Rules["turnRule"];
  turn: Seat;
  /** By the seat that fires. */
  progress: [SearchProgress, SearchProgress];
}

export interface Model {
  /** Of the logistic curve, for a lead of one standard deviation. */
  slope: number;
  /** A ship of length n is as easy to find as n to this power scattered cells. */
  lengthPower: number;
  /** The misses around each ship while it is being sunk. */
  missesPerShip: number;
  /** The standard deviation that unknown skill adds, as a share of the misses to come. */
  skillSpread: number;
  /** A side with n ships afloat fires n to this power shots a turn, over the rest of the game. */
  salvoPower: number;
}

/** Fitted to simulated games by `npm run bench:win-chance -- --fit`. */
export const MODELS: Record<Rules["turnRule"], Model> = {
  single: { slope: 1.55, lengthPower: 0.34, missesPerShip: 5.66, skillSpread: 0.15, salvoPower: 0 },
  streak: { slope: 1.47, lengthPower: 0.42, missesPerShip: 1.5, skillSpread: 0.38, salvoPower: 0 },
  salvo: {
    slope: 1.62,
    lengthPower: 0.34,
    missesPerShip: 4.07,
    skillSpread: 0.26,
    salvoPower: 0.76,
  },
};

/** Anyone can still blunder, resign or run out of time. */
const LEAST_CHANCE = 0.01;
const INTEGRATION_STEPS = 24;

/** By seat. Null unless a duel is being fought. */
export function winChances(view: View): [number, number] | null {
  const position = positionOf(view);
  if (!position) return null;
  const first = firstSeatsChance(position, MODELS[position.turnRule]);
  return [first, 1 - first];
}

export function positionOf(view: View): Position | null {
  const { phase, turn, rules } = view;
  if (phase !== "firing" || turn === null || rules.mode !== "duel") return null;
  const progress = bySeat((seat) => searchProgressOf(view, seat));
  return { turnRule: rules.turnRule, turn, progress };
}

export function firstSeatsChance(position: Position, model: Model): number {
  const [first, second] = bySeat((seat) => turnsNeeded(position, seat, model));
  const lead = second.mean - first.mean + (position.turn === 0 ? 0.5 : -0.5);
  const deviation = Math.sqrt(first.variance + second.variance);
  const chance = 1 / (1 + Math.exp((-model.slope * lead) / deviation));
  return Math.min(Math.max(chance, LEAST_CHANCE), 1 - LEAST_CHANCE);
}

interface Moments {
  mean: number;
  variance: number;
}

function turnsNeeded({ turnRule, progress }: Position, seat: Seat, model: Model): Moments {
  const { afloat, hitsNeeded, unfound, openCells } = progress[seat];
  const water = Math.max(openCells - hitsNeeded, 0);
  const searched = shareSearched(unfound, model.lengthPower);
  const misses = water * searched.mean + afloat * model.missesPerShip;
  const variance = water ** 2 * searched.variance + (misses * model.skillSpread) ** 2 + afloat;
  // Under streak turns a hit costs no turn.
  const shots = misses + (turnRule === "streak" ? 0 : hitsNeeded);
  const shotsPerTurn = progress[seat === 0 ? 1 : 0].afloat ** model.salvoPower;
  return { mean: shots / shotsPerTurn, variance: variance / shotsPerTurn ** 2 };
}

/** The share of the open water that is fired at before the last ship has been found. */
function shareSearched(unfound: Map<number, number>, lengthPower: number): Moments {
  let [mean, meanSquare] = [0, 0];
  for (let step = 0; step < INTEGRATION_STEPS; step++) {
    const share = (step + 0.5) / INTEGRATION_STEPS;
    let allFound = 1;
    for (const [length, count] of unfound) {
      allFound *= (1 - (1 - share) ** (length ** lengthPower)) ** count;
    }
    mean += (1 - allFound) / INTEGRATION_STEPS;
    meanSquare += (2 * share * (1 - allFound)) / INTEGRATION_STEPS;
  }
  return { mean, variance: Math.max(meanSquare - mean ** 2, 0) };
}
