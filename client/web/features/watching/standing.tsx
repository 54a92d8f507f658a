/** Who is ahead in a duel: the ships left, the estimated chance of winning, and the score so far. */
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { SEATS } from "../../../../shared/game/seat.ts";
import type { View } from "../../../../shared/protocol/view.ts";
import { lengthsAfloat } from "../../../../shared/summary/search-progress.ts";
import { winChances } from "../../../../shared/summary/win-chance.ts";
import { formatNumber, formatShare, t } from "../../i18n/format.ts";
import { nameOf } from "../../i18n/names.ts";
import type { PastGames } from "./use-score.ts";

export function Standing({ view, score }: { view: View; score: PastGames | null }): VNode {
  const chances = useMemo(() => winChances(view), [view.seats, view.turn, view.phase]);
  // Rounded once, so that the two add up to 100.
  const percent = chances && Math.round(chances[0] * 100);
  const row = (label: string, [first, second]: string[]): VNode => (
    <tr>
      <th scope="row">{label}</th>
      <td>{first}</td>
      <td>{second}</td>
    </tr>
  );
  return (
    <div class="standing">
      <table aria-label={t("watch.standing")}>
        <thead>
          <tr>
            <td />
            {SEATS.map((seat) => (
              <th key={seat} scope="col">
                <bdi>{nameOf(view, seat)}</bdi>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {row(
            t("watch.shipsLeft"),
            SEATS.map((seat) => formatNumber(lengthsAfloat(view, seat).length)),
          )}
          {score &&
            row(
              t("watch.score", { of: score.isWhole ? score.of : "latest", games: score.games }),
              score.wins.map((wins) => formatNumber(wins)),
            )}
          {percent !== null &&
            row(t("watch.chance"), [formatShare(percent / 100), formatShare(1 - percent / 100)])}
        </tbody>
      </table>
      {percent !== null && <div class="standing-bar" style={{ "--share": `${percent}%` }} />}
    </div>
  );
}
