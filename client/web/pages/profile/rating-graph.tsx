/** A rating from game to game, with its deviation as a band. A pointer reads off one point. */
import "./rating-graph.css";
import type { TargetedPointerEvent, VNode } from "preact";
import { useState } from "preact/hooks";
import type { RatingPoint } from "../../../../shared/protocol/history.ts";
import { formatRating } from "../../components/rating.tsx";
import { formatDate } from "../../i18n/dates.ts";
import { t } from "../../i18n/format.ts";

const TICK_STEPS = [25, 50, 100, 200, 500];
const MAX_STEPS = 4;

/** The points are evenly spaced among the `games`, oldest first. */
export function RatingGraph({
  points,
  games,
}: {
  points: RatingPoint[];
  games: number;
}): VNode | null {
  const [pointed, setPointed] = useState<number | null>(null);
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last) return null;
  const ratings = points.map(({ rating }) => rating);
  const [lowest, highest] = [Math.min(...ratings), Math.max(...ratings)];
  const ticks = ticksAround(lowest, highest);
  const [bottom, top] = [Math.min(...ticks), Math.max(...ticks)];
  // A single game is drawn as a level line.
  const drawn = points.length > 1 ? points : [first, last];
  const x = (index: number): number => (100 * index) / (drawn.length - 1);
  const y = (rating: number): number => (100 * (top - rating)) / (top - bottom);
  const curve = (deviations: number): string[] =>
    drawn.map((point, index) => `${x(index)} ${y(point.rating + deviations * point.deviation)}`);
  const index = pointed ?? drawn.length - 1;
  const shown = drawn[index] ?? last;

  function point({ clientX, currentTarget }: TargetedPointerEvent<SVGSVGElement>): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    const share = Math.max(0, Math.min((clientX - left) / width, 1));
    setPointed(Math.round(share * (drawn.length - 1)));
  }

  const description = t("graph.description", {
    games,
    ...{ first: formatRating(first.rating), firstDate: formatDate(first.at, "day") },
    ...{ last: formatRating(last.rating), lastDate: formatDate(last.at, "day") },
    ...{ lowest: formatRating(lowest), highest: formatRating(highest) },
  });
  return (
    <div class="rating-graph" role="img" aria-label={description}>
      <p class="rating-graph-reading">
        {t("graph.reading", {
          ...{ rating: formatRating(shown.rating), deviation: formatRating(shown.deviation) },
          date: formatDate(shown.at, "day"),
        })}
      </p>
      <div class="rating-graph-ticks">
        {ticks.map((tick) => (
          <span key={tick}>{formatRating(tick)}</span>
        ))}
      </div>
      <svg
        viewBox="0 0 100 100"
        preserveAspectRatio="none"
        onPointerDown={point}
        onPointerMove={point}
        onPointerLeave={({ pointerType }) => pointerType === "mouse" && setPointed(null)}
      >
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" width="100" height="100">
          <path
            class="rating-graph-band"
            d={`M${[...curve(1), ...curve(-1).reverse()].join("L")}z`}
          />
        </svg>
        <path class="rating-graph-grid" d={ticks.map((tick) => `M0 ${y(tick)}H100`).join("")} />
        <path class="rating-graph-line" d={`M${curve(0).join("L")}`} />
        <path class="rating-graph-dot" d={`M${x(index)} ${y(shown.rating)}h.01`} />
      </svg>
      <p class="rating-graph-dates">
        <bdi>{formatDate(first.at, "day")}</bdi>
        <span>{t("graph.axis")}</span>
        <bdi>{formatDate(last.at, "day")}</bdi>
      </p>
    </div>
  );
}

/** Round ratings from above the highest to below the lowest. */
function ticksAround(lowest: number, highest: number): number[] {
  const step = TICK_STEPS.find((each) => highest - lowest <= each * MAX_STEPS) ?? 1000;
  const [from, to] = [Math.floor(highest / step + 1.2), Math.ceil(lowest / step - 1.2)];
  return Array.from({ length: from - to + 1 }, (_, index) => (from - index) * step);
}
