/** The replay of one player's shots at a time, with the chances that the player could have known. */
import "./review.css";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { cellIndex } from "../../../../shared/game/cell.ts";
import { bySeat, opponentOf } from "../../../../shared/game/seat.ts";
import { shooters as shootersOf } from "../../../../shared/summary/players.ts";
import type { View } from "../../../sdk/index.ts";
import { describeMove } from "../../components/describe-shot.ts";
import { Fleets } from "../../components/fleets/fleets.tsx";
import { Problem } from "../../components/notices.tsx";
import { Controls } from "../../components/replay/controls.tsx";
import { movesOf, viewAt, type ReplayProps } from "../../components/replay/timeline.ts";
import { t, joinSentences } from "../../i18n/format.ts";
import { subjectOf } from "../../i18n/names.ts";
import { rich } from "../../i18n/rich.ts";
import { Chart } from "./chart.tsx";
import { HeatMap } from "./heat-map.tsx";
import { Legend } from "./legend.tsx";
import { Grades, Scores } from "./scores.tsx";
import { ShotGrade } from "./shot-grade.tsx";
import { shotInHeatMap, useAnalysis } from "./use-analysis.ts";
import { commentOn } from "./wording.ts";

export function Review({ view, position, onSeek }: ReplayProps): VNode {
  const { size } = view.rules;
  const moves = useMemo(() => movesOf(view), [view.seats[0]?.shots, view.seats[1]?.shots]);
  const shooters = shootersOf(view).filter((each) => view.seats[each]?.shots.length);
  const [seat, follow] = useState(shooters[0] ?? 0);
  const [attempt, setAttempt] = useState(0);

  // `position` counts both players' shots, and `fired` only the followed player's.
  const own = useMemo(() => moves.filter((move) => move.seat === seat), [moves, seat]);
  const fired = moves.slice(0, position).filter((move) => move.seat === seat).length;
  const seek = (count: number): void => onSeek(moves.findIndex((m) => m === own[count - 1]) + 1);

  const place = { seat, nth: Math.max(0, fired - 1) };
  const analysis = useAnalysis(view, place, attempt);
  const { shots, heat, hasFailed } = analysis;
  const reviewed = shots[0].length + shots[1].length;
  const review = fired > 0 ? (shotInHeatMap(analysis, place) ?? shots[seat][place.nth]) : undefined;
  const turn = heat?.seat === seat ? heat.turn : undefined;
  const chances = turn?.chances;

  const board = useMemo(() => {
    const shown = viewAt(view, own, fired);
    const { shots: marks = [], sunk = [] } = shown.seats[seat] ?? {};
    const sunkShips = new Set(sunk.map((ship) => cellIndex(ship, size)));
    const fleet = view.seats[opponentOf(seat)]?.ships ?? [];
    const afloat = fleet.filter((ship) => !sunkShips.has(cellIndex(ship, size)));
    const map = <HeatMap {...{ size, chances, afloat, review }} fired={marks} />;
    return (
      <Fleets view={withoutFleets(shown)} overlay={(owner) => (owner === seat ? null : map)} />
    );
  }, [view, own, fired, chances, review]);

  return (
    <>
      <Controls
        position={fired}
        last={own.length}
        description={describeMove(view, own[fired - 1])}
        comment={review && commentOn(review, size)}
        onSeek={seek}
      />
      <div class="review">
        {board}
        <Legend turn={turn} />
        <section class="review-panel card" aria-label={t("review.title")}>
          {hasFailed ? (
            <>
              <Problem text={t("review.failed")} />
              <button onClick={() => setAttempt(attempt + 1)}>{t("common.tryAgain")}</button>
            </>
          ) : (
            <>
              <ShotGrade review={review} isAtStart={fired === 0} size={size} />
              <Scores
                view={view}
                shooters={shooters}
                followed={seat}
                shots={reviewed === moves.length ? shots : null}
                onFollow={follow}
              />
              <Chart shots={shots[seat]} total={own.length} position={fired} onSeek={seek} />
              {reviewed === moves.length ? (
                <Grades shots={shots[seat]} position={fired} onSeek={seek} />
              ) : (
                <label class="review-progress">
                  {t("review.progress", { reviewed, total: moves.length })}
                  <progress max={moves.length} value={reviewed} />
                </label>
              )}
              <p class="review-terms">
                {rich("review.terms")}{" "}
                {joinSentences(
                  shots[seat].some((shot) => shot.isEstimate) && t("review.estimateTerms"),
                  view.rules.turnRule === "salvo" && t("review.salvoTerms"),
                  view.seats[seat]?.peeked && t("review.peeked", subjectOf(view, seat)),
                )}
              </p>
            </>
          )}
        </section>
      </div>
    </>
  );
}

/** A ship's drawing would hide the chances of its cells, so the heat map outlines it instead. */
function withoutFleets(view: View): View {
  const seats = bySeat((seat) => view.seats[seat] && { ...view.seats[seat], ships: null });
  return { ...view, seats };
}
