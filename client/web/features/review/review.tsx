/** The replay of one player's shots at a time, with the chances that the player could have known. */
import "./review.css";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { cellIndex } from "../../../../shared/game/cell.ts";
import { bySeat, opponentOf, SEATS } from "../../../../shared/game/seat.ts";
import type { Seat, View } from "../../../sdk/index.ts";
import { Fleets } from "../../components/fleets/fleets.tsx";
import { Problem } from "../../components/notices.tsx";
import { Controls } from "../../components/replay/controls.tsx";
import { movesOf, viewAt, type ReplayProps } from "../../components/replay/timeline.ts";
import { describeMove } from "../../components/replay/wording.ts";
import { subjectOf } from "../../i18n/wording.ts";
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
  const shooters = shootersOf(view);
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
  const chances = heat?.seat === seat ? heat.turn.chances : undefined;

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
        <Legend chances={chances} />
        <section class="review-panel card" aria-label="Review">
          {hasFailed ? (
            <>
              <Problem text="The review could not be worked out." />
              <button onClick={() => setAttempt(attempt + 1)}>Try again</button>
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
                  Reviewed {reviewed} of {moves.length} shots
                  <progress max={moves.length} value={reviewed} />
                </label>
              )}
              <p class="review-terms">
                <strong>Accuracy</strong> is the chosen cell's chance as a share of the best cell's,
                on average, without the clock's shots. <strong>Luck</strong> is the hits made, less
                the hits that those chances promised.
                {view.rules.turnRule === "salvo" &&
                  " A salvo's shots share out the likeliest cells, so each has its own best."}
                {view.seats[seat]?.peeked && ` ${subjectOf(view, seat)} looked at the ships.`}
              </p>
            </>
          )}
        </section>
      </div>
    </>
  );
}

/** Those who fired at all, the viewer first. */
function shootersOf({ you, seats }: View): Seat[] {
  const order = you === null ? SEATS : [you, opponentOf(you)];
  return order.filter((seat) => seats[seat]?.shots.length);
}

/** A ship's drawing would hide the chances of its cells, so the heat map outlines it instead. */
function withoutFleets(view: View): View {
  const seats = bySeat((seat) => view.seats[seat] && { ...view.seats[seat], ships: null });
  return { ...view, seats };
}
