/** The screen's lists of entrants. Each shows as many as can be read from the back of a room. */
import "./rosters.css";
import type { VNode } from "preact";
import type { Standing, TournamentView } from "../../../../shared/protocol/tournament.ts";
import { PlayerName } from "../../components/player-name.tsx";
import { scoreOf } from "../../components/tournament/standings.tsx";
import { formatNumber, t } from "../../i18n/format.ts";
import { Icon } from "../../ui/icon.tsx";

interface RosterProps {
  view: TournamentView;
}

const LEADERS = 10;
const RUNNERS_UP = 6;

/** The latest come first, so that everyone sees their own name arrive. */
export function Arrivals({ view }: RosterProps): VNode {
  return (
    <div
      class="screen-arrivals"
      data-size={[4, 16].filter((most) => view.entrantCount > most).length}
    >
      <h2 aria-live="polite">{t("screen.joined", { count: view.entrantCount })}</h2>
      <ul>
        {shownOf(view).map((row) => (
          <li key={row.entrant}>
            <Name row={row} />
          </li>
        ))}
      </ul>
    </div>
  );
}

export function Leaders({ view }: RosterProps): VNode {
  const rows = shownOf(view).slice(0, LEADERS);
  return (
    <div class="screen-leaders">
      <h2>
        {t("screen.leaders", {
          shown: rows.length,
          count: view.entrantCount,
          isAll: rows.length === view.entrantCount,
        })}{" "}
        <small>{t("standings.column.points")}</small>
      </h2>
      <Ranking rows={rows} />
    </div>
  );
}

/** Those who just missed the podium. */
export function RunnersUp({ view }: RosterProps): VNode | null {
  const rows = shownOf(view).filter((row) => row.rank > 3 || scoreOf(row) === 0);
  return rows.length === 0 ? null : <Ranking rows={rows.slice(0, RUNNERS_UP)} />;
}

/** Counts of shots, and nothing of what they found. */
export function Hunters({ view }: RosterProps): VNode {
  const rows = shownOf(view);
  const unseen = view.entrantCount - view.standings.length;
  const columns = [4, 16, 36].filter((most) => rows.length > most).length + 1;
  return (
    <div class="screen-hunters" data-columns={columns}>
      <h2>
        {t("screen.hunting", { count: view.runningCount, all: view.entrantCount })}{" "}
        <small>{t("screen.shots", { unseen })}</small>
      </h2>
      <ol class="screen-ranking" style={{ "--columns": columns }}>
        {rows.map((row) => (
          <li key={row.entrant} data-finished={typeof row.shots === "number"}>
            <span
              class="screen-rank"
              role="img"
              aria-label={t("standings.status", { status: huntOf(row) })}
            >
              <Icon
                name={typeof row.shots === "number" ? "check" : row.playing ? "target" : "minus"}
              />
            </span>
            <Name row={row} /> <b>{formatNumber(row.fired ?? 0)}</b>
          </li>
        ))}
      </ol>
    </div>
  );
}

function Ranking({ rows }: { rows: Standing[] }): VNode {
  return (
    <ol class="screen-ranking" aria-label={t("standings.title")}>
      {rows.map((row) => (
        <li key={row.entrant} data-medal={scoreOf(row) > 0 ? row.rank : undefined}>
          <span class="screen-rank">{formatNumber(row.rank)}</span> <Name row={row} />{" "}
          <b key={row.points}>{formatNumber(scoreOf(row))}</b>
        </li>
      ))}
    </ol>
  );
}

function Name({ row: { name, account } }: { row: Standing }): VNode {
  const player = { name: name ?? t("standings.nameless"), ...(account && { account }) };
  return <PlayerName player={{ kind: "named", ...player }} link="none" />;
}

function huntOf({ shots, playing }: Standing): string {
  if (typeof shots === "number") return "finished";
  return playing ? "hunting" : "unfinished";
}

function shownOf({ standings }: TournamentView): Standing[] {
  return standings.filter(({ status }) => status !== "removed");
}
