/** A player's chances and luck over the game. A click or a drag on it moves the replay. */
import "./chart.css";
import type { TargetedPointerEvent, VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { luckOf, type ShotReview } from "../../../../shared/bots/review.ts";
import { t } from "../../i18n/format.ts";
import { columnsOf, type Column } from "./columns.ts";
import { percent, signed } from "./wording.ts";

interface ChartProps {
  shots: readonly ShotReview[];
  total: number;
  position: number;
  onSeek: (position: number) => void;
}

export function Chart({ shots, total, position, onSeek }: ChartProps): VNode {
  const columns = useMemo(() => columnsOf(shots, total), [shots, total]);
  const isScrubbing = useRef(false);
  const top = Math.max(0, ...columns.map((column) => column.bestChance)) || 1;
  const reach = Math.max(1, ...columns.map((column) => Math.abs(column.luck)));
  const luckLine = `M0 0${columns.map(({ to, luck }) => `L${to - 0.5} ${-luck / reach}`).join("")}`;
  const hits = columns.filter((column) => column.hasHit);
  const bars = (key: "chance" | "bestChance"): string =>
    columns.map((column) => barOf(column, column[key] / top)).join("");
  const cursor = position > 0 && <path class="plot-cursor" d={`M${position - 0.5} -2v4`} />;

  function seek({ clientX, currentTarget }: TargetedPointerEvent<HTMLElement>): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    onSeek(Math.max(1, Math.min(Math.ceil(((clientX - left) / width) * total), total)));
  }

  return (
    <div
      class="plot"
      role="img"
      aria-label={t("review.chart")}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        isScrubbing.current = true;
        // A finger may have come down only to scroll the page.
        if (event.pointerType !== "touch") seek(event);
      }}
      onPointerMove={(event) => {
        const isSideways = Math.abs(event.movementX) > Math.abs(event.movementY);
        if (isScrubbing.current && isSideways) seek(event);
      }}
      onPointerUp={(event) => {
        if (isScrubbing.current) seek(event);
      }}
      onLostPointerCapture={() => (isScrubbing.current = false)}
    >
      <p>
        <span class="label">{t("review.chanceAxis", { top: percent(top) })}</span>
        <span data-key="chosen">{t("review.chosen")}</span>
        <span data-key="best">{t("review.best")}</span>
        <span data-key="hit">{t("review.hit")}</span>
      </p>
      <svg class="plot-chances" viewBox={`0 -1.18 ${total} 1.18`} preserveAspectRatio="none">
        <path class="plot-best" d={bars("bestChance")} />
        <path class="plot-chosen" d={bars("chance")} />
        {cursor}
        <path class="plot-hits" d={hits.map(dotOf).join("")} />
      </svg>
      <p>
        <span class="label">{t("review.luckSoFar")}</span>
        {position <= shots.length && (
          <span>{t("review.luckHits", { luck: signed(luckOf(shots.slice(0, position))) })}</span>
        )}
      </p>
      <svg class="plot-luck" viewBox={`0 -1.1 ${total} 2.2`} preserveAspectRatio="none">
        <path class="plot-area" d={`${luckLine}V0z`} />
        <path class="plot-zero" d={`M0 0H${total}`} />
        <path class="plot-line" d={luckLine} />
        {cursor}
      </svg>
    </div>
  );
}

function barOf({ from, to }: Column, height: number): string {
  const gap = 0.1 * (to - from);
  return `M${from + gap} 0V${-height}H${to - gap}V0z`;
}

/** Not of length 0, whose round ends WebKit stretches with the chart until they cover it. */
function dotOf({ from, to }: Column): string {
  return `M${(from + to) / 2} -1.1h${(to - from) / 100}`;
}
