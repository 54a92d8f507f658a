/** One shot's grade, with its cell and the best cell and the chance of each. */
import type { VNode } from "preact";
import { gradeOf, type ShotReview } from "../../../../shared/bots/review.ts";
import type { Cell } from "../../../../shared/game/cell.ts";
import { nameCell } from "../../state/preferences.ts";
import { Swatch } from "./legend.tsx";
import { percent, titleOf } from "./wording.ts";

interface ShotGradeProps {
  review: ShotReview | undefined;
  isAtStart: boolean;
  size: number;
}

export function ShotGrade({ review, isAtStart, size }: ShotGradeProps): VNode {
  const line = (kind: "chosen" | "best", label: string, cell: Cell, chance: number): VNode => (
    <p>
      <Swatch kind={kind} />
      <span>
        {label} <strong>{nameCell(cell, size)}</strong>
      </span>{" "}
      <span>
        <strong>{percent(chance)}</strong> <span class="muted">chance</span>
      </span>
    </p>
  );
  return (
    <div class="shot-grade" data-grade={review && gradeOf(review)}>
      <h2>{review ? titleOf(review) : isAtStart ? "Open water" : "Weighing the shot…"}</h2>
      {review && line("chosen", "Chosen", review.shot, review.chance)}
      {review && line("best", "Best", review.best, review.bestChance)}
      {isAtStart && (
        <div class="muted">The board shows the chance of a ship in each cell before each shot.</div>
      )}
    </div>
  );
}
