/** A rating, and a game's change to it. */
import "./rating.css";
import type { VNode } from "preact";
import type { RatingChange } from "../../../shared/protocol/history.ts";
import { formatNumber, t } from "../i18n/format.ts";

export function formatRating(rating: number): string {
  return formatNumber(Math.round(rating), { useGrouping: false });
}

export function Rating({ rating, provisional }: { rating: number; provisional: boolean }): VNode {
  return (
    <span class="rating" title={provisional ? t("rating.provisional") : undefined}>
      {formatRating(rating)}
      {provisional && (
        <>
          <span aria-hidden="true">?</span>
          <span class="visually-hidden"> {t("rating.provisional")}</span>
        </>
      )}
    </span>
  );
}

/** The difference between the two ratings as they are shown, so that the figures add up. */
export function RatingDifference({ before, after }: RatingChange): VNode {
  const points = Math.round(after) - Math.round(before);
  return (
    <bdi class="rating-change" data-sign={Math.sign(points)}>
      {formatNumber(points, { signDisplay: "always" })}
    </bdi>
  );
}
