/** A review's figures and grades in words. */
import { gradeOf, type Grade, type ShotReview } from "../../../../shared/bots/review.ts";
import { nameCell } from "../../state/preferences.ts";

export const GRADE_NAMES: Record<Grade, string> = {
  best: "Best",
  good: "Good",
  weak: "Weak",
  wasted: "Wasted",
};

/** Only a certainty reads as 0% or 100%, and the small chances of a large board stay apart. */
export function percent(chance: number): string {
  const points = Number((100 * chance).toPrecision(9));
  if (points > 99.9 && points < 100) return "99.9%";
  return `${Number(points < 1 ? points.toPrecision(2) : points.toFixed(1))}%`;
}

export function signed(hits: number): string {
  const amount = Math.abs(hits).toFixed(1);
  return amount === "0.0" ? amount : `${hits < 0 ? "−" : "+"}${amount}`;
}

export function titleOf(review: ShotReview): string {
  const grade = gradeOf(review);
  return grade ? `${GRADE_NAMES[grade]} shot` : "Fired by the clock";
}

export function commentOn(review: ShotReview, size: number): string {
  const { shot, chance, best, bestChance } = review;
  const chosen = `${titleOf(review)}: the chance of a ship at ${nameCell(shot, size)} was ${percent(chance)}.`;
  if (chance === bestChance) return chosen;
  return `${chosen} The best cell was ${nameCell(best, size)}, with ${percent(bestChance)}.`;
}
