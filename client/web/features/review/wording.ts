/** A review's figures and grades in words. */
import { gradeOf, type ShotReview } from "../../../../shared/bots/review.ts";
import { nameCell } from "../../board/cell-name.ts";
import { t, formatNumber, joinSentences } from "../../i18n/format.ts";

/** Only a certainty reads as 0% or 100%, and the small chances of a large board stay apart. */
export function percent(chance: number): string {
  const points = Number((100 * chance).toPrecision(9));
  const shown = points > 99.9 && points < 100 ? 99.9 : points;
  const digits = shown < 1 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 1 };
  return formatNumber(shown / 100, { style: "percent", ...digits });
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
  const { shot, chance, best, bestChance } = review;
  return joinSentences(
    t("review.chosenComment", {
      title: titleOf(review),
      cell: nameCell(shot, size),
      chance: percent(chance),
    }),
    chance !== bestChance &&
      t("review.bestComment", { cell: nameCell(best, size), chance: percent(bestChance) }),
  );
}
