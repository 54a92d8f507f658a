/** Each player's accuracy and luck, and a player's shots counted by grade. */
import type { VNode } from "preact";
import {
  accuracyOf,
  gradeOf,
  GRADES,
  luckOf,
  type ShotReview,
} from "../../../../shared/bots/review.ts";
import type { Seat, View } from "../../../sdk/index.ts";
import { t } from "../../i18n/format.ts";
import { subjectOf } from "../../i18n/names.ts";
import { rich } from "../../i18n/rich.ts";
import { accuracyText, signed } from "./wording.ts";

interface ScoresProps {
  view: View;
  shooters: readonly Seat[];
  followed: Seat;
  /** Null until every shot has been reviewed. */
  shots: [ShotReview[], ShotReview[]] | null;
  onFollow: (seat: Seat) => void;
}

export function Scores({ view, shooters, followed, shots, onFollow }: ScoresProps): VNode {
  const Score = shooters.length > 1 ? "label" : "div";
  return (
    <fieldset class="scores segmented" aria-label={t("review.whose")}>
      {shooters.map((seat) => {
        const accuracy = shots && accuracyOf(shots[seat]);
        return (
          <Score key={seat} class="score">
            {shooters.length > 1 && (
              <input
                type="radio"
                name="reviewed-seat"
                checked={seat === followed}
                onChange={() => onFollow(seat)}
              />
            )}
            <span class="score-name">{t("review.player", subjectOf(view, seat))}</span>{" "}
            <span>
              <span class="label">{t("review.accuracy")}</span>{" "}
              <strong>{accuracyText(accuracy)}</strong>
            </span>{" "}
            <span>
              <span class="label">{t("review.luck")}</span>{" "}
              <strong>{shots ? signed(luckOf(shots[seat])) : "–"}</strong>
            </span>
          </Score>
        );
      })}
    </fieldset>
  );
}

interface GradesProps {
  shots: readonly ShotReview[];
  position: number;
  onSeek: (position: number) => void;
}

/** Each count leads to the next shot of its grade, and from the last of them to the first. */
export function Grades({ shots, position, onSeek }: GradesProps): VNode {
  return (
    <div class="grades">
      {GRADES.map((grade) => {
        const places = shots.flatMap((review, nth) => (gradeOf(review) === grade ? nth + 1 : []));
        const next = places.find((place) => place > position) ?? places[0];
        return (
          <button
            key={grade}
            data-grade={grade}
            title={t("review.nextOfGrade", { grade })}
            aria-disabled={next === undefined}
            onClick={() => onSeek(next ?? position)}
          >
            {rich("review.gradeCount", { count: places.length, grade })}
          </button>
        );
      })}
    </div>
  );
}
