/** A review's figures and grades in words. */
import { gradeOf, type ShotReview } from "../../../../shared/bots/review.ts";
import { nameCell } from "../../board/cell-name.ts";
import { t, formatNumber, formatShare, joinSentences } from "../../i18n/format.ts";

/** Only a certainty reads as 0% or 100%, and the small chances of a large board stay apart. */
export function percent(chance: number): string {
  const points = Number((100 * chance).toPrecision(9));
  const shown = points > 99.9 && points < 100 ? 99.9 : points;
  const digits = shown < 1 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 1 };
  return formatNumber(shown / 100, { style: "percent", ...digits });
}

/** An estimate has fewer digits, and says what it is. A chance of 0 is never an estimate. */
export function chanceText(chance: number, isEstimate: boolean): string {
  if (!isEstimate || chance === 0) return percent(chance);
  return t("review.estimate", { chance: percent(Number(chance.toPrecision(2))) });
}

/** In whole per cent and with no sign, for a cell. Rounding never gives 0 or 100. */
export function cellFigure(chance: number): string {
  if (chance < 0.005) return `<${formatNumber(1)}`;
  if (chance >= 0.995 && chance < 1) return `>${formatNumber(99)}`;
  return formatNumber(Math.round(100 * chance));
}

/** In whole per cent, and 100% only if every shot was the best. */
export function accuracyText(accuracy: number | null): string {
  const isRounded = accuracy !== null && accuracy > 0 && accuracy < 1;
  return formatShare(isRounded ? Math.min(Math.max(accuracy, 0.01), 0.99) : accuracy);
}

/** With a true minus sign, which is as wide as the plus. */
export function signed(hits: number): string {
  const options = {
    signDisplay: "exceptZero",
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
  } as const;
  return formatNumber(hits, options).replace("-", "−");
}

export function titleOf(review: ShotReview): string {
  return t("review.shotTitle", { grade: gradeOf(review) ?? "none" });
}

export function commentOn(review: ShotReview, size: number): string {
  const { shot, chance, best, bestChance, isEstimate } = review;
  return joinSentences(
    t("review.chosenComment", {
      title: titleOf(review),
      cell: nameCell(shot, size),
      chance: chanceText(chance, isEstimate),
    }),
    chance !== bestChance &&
      t("review.bestComment", {
        cell: nameCell(best, size),
        chance: chanceText(bestChance, isEstimate),
      }),
  );
}
