/** The live statistics of the shots at one fleet. */
import type { VNode } from "preact";
import { opponentOf } from "../../../../shared/game/seat.ts";
import { statisticsOf } from "../../../../shared/summary/shots.ts";
import type { Seat, View } from "../../../sdk/index.ts";
import { t, formatNumber, formatShare } from "../../i18n/format.ts";

export function Statistics({ view, owner }: { view: View; owner: Seat }): VNode {
  const { fired, hits, misses, sunk, hitPercent, ships } = statisticsOf(view, opponentOf(owner));
  const figures = [
    [t("statistics.fired"), formatNumber(fired)],
    [t("statistics.hits"), formatNumber(hits)],
    [t("statistics.misses"), formatNumber(misses)],
    [
      t("statistics.hitRatio"),
      formatShare(hitPercent === null ? null : Math.round(hitPercent) / 100),
    ],
    [t("statistics.sunk"), ships ? t("statistics.sunkOf", { sunk, ships }) : formatNumber(sunk)],
  ];
  return (
    <dl class="statistics">
      {figures.map(([term, figure]) => (
        <div key={term}>
          <dt>{term}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}
