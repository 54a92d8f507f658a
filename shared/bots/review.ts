/** Judges the shots of a game by the chances that their shooter could have known. */
import { cellAt, cellIndex, type Cell } from "../game/cell.ts";
import type { Shot } from "../protocol/view.ts";
import { shipChances, type Chances } from "./chances.ts";
import type { Knowledge } from "./knowledge.ts";

/** All that one player knew when the game ended, and whether they fired in salvos. */
export interface Attack extends Knowledge {
  inSalvos: boolean;
}

export interface ShotReview {
  shot: Shot;
  /** The probability that the chosen cell held a ship. */
  chance: number;
  /** The cell that the shot is measured against: its own, if it could not be bettered. */
  best: Cell;
  bestChance: number;
  /** Whether its turn's chances are estimates. */
  isEstimate: boolean;
}

/** The chances are those before the turn. */
export interface TurnReview extends Chances {
  /** The place of the turn's first shot among the player's shots, from 0. */
  first: number;
  shots: ShotReview[];
}

export const GRADES = ["best", "good", "weak", "wasted"] as const;
export type Grade = (typeof GRADES)[number];

/** Cells that mirror each other have the same chance, but their sums round differently. */
const TIE = 1 + 1e-9;
const GOOD_ACCURACY = 0.5;

/** Reviews the player's `nth` shot (from 0), together with the rest of its salvo. */
export function reviewTurn({ inSalvos, ...known }: Attack, nth: number): TurnReview {
  // The shots of one salvo are consecutive events, and the opponent's come between two salvos.
  const joinsPrevious = (at: number): boolean =>
    inSalvos && (known.shots[at]?.seq ?? NaN) - 1 === known.shots[at - 1]?.seq;
  let [first, end] = [nth, nth + 1];
  while (joinsPrevious(first)) first--;
  while (joinsPrevious(end)) end++;

  const shots = known.shots.slice(0, first);
  const sunk = known.sunk.slice(0, shots.filter((shot) => shot.result === "sunk").length);
  const chances = shipChances({ ...known, shots, sunk });
  return { first, ...chances, shots: judge(known.shots.slice(first, end), chances, known.size) };
}

/**
 * The weakest shot is measured against the likeliest cell that the turn left out, the next weakest
 * against the next, and so on. So a salvo's order does not matter, and no oversight counts twice.
 */
function judge(shots: Shot[], { chances, isEstimate }: Chances, size: number): ShotReview[] {
  const reviews = shots.map((shot) => {
    const chance = chances[cellIndex(shot, size)] ?? 0;
    return { shot, chance, best: { row: shot.row, col: shot.col }, bestChance: chance, isEstimate };
  });
  const taken = new Set(shots.map((shot) => cellIndex(shot, size)));
  for (const review of reviews.toSorted((a, b) => a.chance - b.chance)) {
    let better = -1;
    for (let index = 0; index < chances.length; index++) {
      const chance = chances[index] ?? 0;
      if (chance <= review.bestChance * TIE || taken.has(index)) continue;
      better = index;
      review.bestChance = chance;
    }
    if (better < 0) break;
    taken.add(better);
    review.best = cellAt(better, size);
  }
  return reviews;
}

/** Null for a shot that the clock fired. */
export function gradeOf(review: ShotReview): Grade | null {
  if (review.shot.auto) return null;
  if (review.chance === review.bestChance) return "best";
  if (review.chance === 0) return "wasted";
  return shareOfBest(review) * TIE >= GOOD_ACCURACY ? "good" : "weak";
}

/** From 0 to 1; null if the player chose no shot. */
export function accuracyOf(reviews: readonly ShotReview[]): number | null {
  const chosen = reviews.filter(({ shot }) => !shot.auto);
  if (chosen.length === 0) return null;
  return chosen.reduce((sum, review) => sum + shareOfBest(review), 0) / chosen.length;
}

/** Actual hits minus expected hits, which is the sum of the chosen cells' chances. */
export function luckOf(reviews: readonly ShotReview[]): number {
  return reviews.reduce(
    (sum, { shot, chance }) => sum + Number(shot.result !== "miss") - chance,
    0,
  );
}

function shareOfBest({ chance, bestChance }: ShotReview): number {
  return chance === bestChance ? 1 : chance / bestChance;
}
