/** The key to the board's heat map and markers. */
import type { VNode } from "preact";
import type { Chances } from "../../../../shared/bots/chances.ts";
import { t } from "../../i18n/format.ts";
import { highestOf, ShipOutlines, Marker, SHADES } from "./heat-map.tsx";
import { percent } from "./wording.ts";

const CORNER = { row: 0, col: 0 };

export function Legend({ turn }: { turn: Chances | undefined }): VNode {
  return (
    <ul class="review-legend" aria-label={t("review.legend")}>
      <li>
        {t("review.legendFrom", { isEstimate: turn?.isEstimate === true })}
        <svg class="review-ramp" viewBox={`1 0 ${SHADES.length} 1`} aria-hidden="true">
          {SHADES.map((shade) => (
            <path key={shade} data-shade={shade} d={`M${shade} 0h1v1h-1z`} />
          ))}
        </svg>
        <span class="visually-hidden">{t("review.legendTo")}</span>{" "}
        <span class="review-top">{turn && percent(highestOf(turn.chances))}</span>
      </li>
      <li>
        <Swatch kind="chosen" /> {t("review.chosen")}
      </li>
      <li>
        <Swatch kind="best" /> {t("review.best")}
      </li>
      <li>
        <svg viewBox="0 0 2 1" aria-hidden="true">
          <ShipOutlines ships={[{ ...CORNER, direction: "E", length: 2 }]} />
        </svg>
        {t("review.hiddenShip")}
      </li>
    </ul>
  );
}

export function Swatch({ kind }: { kind: "chosen" | "best" }): VNode {
  return (
    <svg class="review-swatch" viewBox="-0.2 -0.2 1.4 1.4" aria-hidden="true">
      <Marker kind={kind} cell={CORNER} />
    </svg>
  );
}
