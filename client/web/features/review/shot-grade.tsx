/** One shot's grade, with its cell and the best cell and the chance of each. */
import type { VNode } from "preact";
import { gradeOf, type ShotReview } from "../../../../shared/bots/review.ts";
import type { Cell } from "../../../../shared/game/cell.ts";
import { nameCell } from "../../board/cell-name.ts";
import { t } from "../../i18n/format.ts";
import { rich } from "../../i18n/rich.ts";
import { Swatch } from "./legend.tsx";
import { chanceText, titleOf } from "./wording.ts";

interface ShotGradeProps {
  review: ShotReview | undefined;
  isAtStart: boolean;
  size: number;
}

export function ShotGrade({ review, isAtStart, size }: ShotGradeProps): VNode {
  const line = (kind: "chosen" | "best", cell: Cell, chance: number): VNode => (
    <p>
      <Swatch kind={kind} />
      <span>{rich("review.cell", { kind, cell: nameCell(cell, size) })}</span>{" "}
      <span>
        {rich("review.chance", {
          chance: chanceText(chance, review?.isEstimate === true),
          muted: (text) => <span class="muted">{text}</span>,
        })}
      </span>
    </p>
  );
  return (
    <div class="shot-grade" data-grade={review && gradeOf(review)}>
      <h2>{review ? titleOf(review) : isAtStart ? t("review.start") : t("review.working")}</h2>
      {review && line("chosen", review.shot, review.chance)}
      {review && line("best", review.best, review.bestChance)}
      {isAtStart && <div class="muted">{t("review.startText")}</div>}
    </div>
  );
}
