/** What a race shows once it is over: the spread of results, where everyone fired, and their reviews. */
import "./race-report.css";
import type { VNode } from "preact";
import { cellAt } from "../../../../shared/game/cell.ts";
import { cellsOf } from "../../../../shared/game/ship.ts";
import { roomPath, watchPath } from "../../../../shared/protocol/room-link.ts";
import type {
  RaceReport as Report,
  Standing,
  TournamentView,
} from "../../../../shared/protocol/tournament.ts";
import { nameCell } from "../../board/cell-name.ts";
import { shipTransform, viewBoxOf } from "../../board/drawing.tsx";
import { ShipArt } from "../../board/ship-art.tsx";
import { formatList, formatNumber, joinSentences, t } from "../../i18n/format.ts";
import { Icon } from "../../ui/icon.tsx";
import { spreadBars } from "./spread-bars.ts";

const NAMED_CELLS = 3;
const MOST_TICKS = 5;

interface RaceReportProps {
  view: TournamentView;
  /** Whose reviews to link to, in place of the view's own page of standings. */
  rows?: Standing[];
}

export function RaceReport({ view, rows = view.standings }: RaceReportProps): VNode | null {
  const { race, you } = view;
  if (race === null) return null;
  const hunters = you && !rows.some((row) => row.entrant === you.entrant) ? [you, ...rows] : rows;
  return (
    <div class="race-report">
      <Spread race={race} own={you?.shots ?? null} />
      <FireMap race={race} size={view.rules.size} />
      <Reviews hunters={hunters} you={you} />
    </div>
  );
}

function Spread({ race, own }: { race: Report; own: number | null }): VNode {
  const { spread, expertShots } = race;
  const bars = spreadBars(race);
  const tickEvery = Math.ceil(bars.length / MOST_TICKS);
  const tallest = Math.max(1, ...bars.map(({ count }) => count));
  const scores = spread.flatMap(({ shots, count }) => Array<number>(count).fill(shots));
  const [fewest, most] = [scores[0] ?? 0, scores.at(-1) ?? 0];
  const middle = (scores.length - 1) / 2;
  const median = ((scores[Math.floor(middle)] ?? 0) + (scores[Math.ceil(middle)] ?? 0)) / 2;
  const better = scores.filter((shots) => shots < expertShots).length;
  return (
    <figure class="race-spread">
      <p class="race-heading">{t("race.spread")}</p>
      <div class="race-bars" role="img" aria-label={describeSpread(race)}>
        {bars.map(({ from, to, count }, index) => {
          const has = (shots: number | null): boolean =>
            shots !== null && from <= shots && shots <= to;
          return (
            <div key={from} data-own={has(own)} data-expert={has(expertShots)}>
              {has(expertShots) && <Icon name="robot" />}
              <span class="race-count">{count > 0 && formatNumber(count)}</span>
              <span class="race-bar" style={{ "--share": count / tallest }} />
              <span class="race-tick">
                {index % tickEvery === 0 && t("race.tick", { from, to, isRange: to > from })}
              </span>
            </div>
          );
        })}
      </div>
      <figcaption>
        <p class="race-key">
          {own !== null && <span data-own="true">{t("race.own", { shots: own })}</span>}{" "}
          <span data-expert="true">
            <Icon name="robot" />
            {t("race.expert", { shots: expertShots })}
          </span>
        </p>
        <p>
          {joinSentences(
            t("race.summary", { count: scores.length, fewest, most, median }),
            scores.length > 0 && t("race.better", { count: better }),
          )}
        </p>
      </figcaption>
    </figure>
  );
}

function describeSpread(race: Report): string {
  const bars = spreadBars(race).filter(({ count }) => count > 0);
  const parts = bars.map((bar) => t("race.bar", { ...bar, isRange: bar.to > bar.from }));
  return parts.length > 0 ? formatList(parts, "unit") : t("race.spread");
}

function FireMap({ race, size }: { race: Report; size: number }): VNode {
  const most = Math.max(1, ...race.fired);
  const cells = race.fired.map((count, index) => ({
    count,
    name: nameCell(cellAt(index, size), size),
  }));
  const onShips = new Set(race.ships.flatMap(cellsOf).map((cell) => nameCell(cell, size)));
  // Whoever finished has fired at every ship, so only the misses say anything.
  const misses = cells
    .filter(({ count, name }) => count > 0 && !onShips.has(name))
    .sort((a, b) => b.count - a.count)
    .slice(0, NAMED_CELLS)
    .map(({ name }) => name);
  const ships = race.ships.map((ship) => {
    const last = cellsOf(ship).at(-1) ?? ship;
    return t("race.ship", { from: nameCell(ship, size), to: nameCell(last, size) });
  });
  return (
    <figure class="race-map">
      <p class="race-heading">{t("race.map")}</p>
      <div
        role="img"
        aria-label={t("race.ships", { ships: formatList(ships, "conjunction") })}
        style={{ "--size": size }}
      >
        {cells.map(({ name, count }) => (
          <span
            key={name}
            title={t("race.cell", { name, count })}
            style={{ "--share": count / most }}
          />
        ))}
        <svg viewBox={viewBoxOf(size)}>
          {race.ships.map((ship) => (
            <g key={shipTransform(ship)} transform={shipTransform(ship)}>
              <ShipArt length={ship.length} />
            </g>
          ))}
        </svg>
      </div>
      <figcaption>
        <p class="race-key">
          {formatNumber(0)} <span class="race-scale" /> {t("race.scale", { count: most })}
        </p>
        {misses.length > 0 && (
          <p>{t("race.misses", { cells: formatList(misses, "conjunction") })}</p>
        )}
      </figcaption>
    </figure>
  );
}

function Reviews({ hunters, you }: { hunters: Standing[]; you: Standing | null }): VNode | null {
  const reviewed = hunters.filter(
    ({ room, fired, status }) => room && fired && status !== "removed",
  );
  if (reviewed.length === 0) return null;
  return (
    <nav class="race-reviews" aria-label={t("race.reviews")}>
      <p class="race-heading">{t("race.reviews")}</p>
      <ul>
        {reviewed.map(({ entrant, name, room }) => (
          <li key={entrant}>
            <a
              href={`${(entrant === you?.entrant ? roomPath : watchPath)(room ?? "")}?review`}
              data-own={entrant === you?.entrant}
            >
              <bdi>{name ?? t("standings.nameless")}</bdi>
            </a>
          </li>
        ))}
      </ul>
    </nav>
  );
}
