/** A tournament's standings, with the columns that its format ranks by. */
import "../table.css";
import "./standings.css";
import type { ComponentChildren, VNode } from "preact";
import type { Format, Standing, TournamentView } from "../../../../shared/protocol/tournament.ts";
import { formatNumber, t } from "../../i18n/format.ts";
import { PlayerName } from "../player-name.tsx";

type Column = keyof Standing &
  ("games" | "wins" | "points" | "buchholz" | "sonnebornBerger" | "seed" | "roundsWon" | "fired");

/** What is ranked by comes first. */
const COLUMNS: Record<Format, Column[]> = {
  arena: ["points", "wins", "games"],
  swiss: ["points", "buchholz", "sonnebornBerger"],
  "round-robin": ["points", "sonnebornBerger", "games"],
  knockout: ["roundsWon", "seed"],
  race: ["fired"],
};

interface StandingsProps {
  view: TournamentView;
  /** A page in place of the view's own. The viewer's row is added if it is not among them. */
  rows?: Standing[];
  /** The controls at the end of a row. */
  actions?: (row: Standing) => ComponentChildren;
}

export function Standings({ view, rows = view.standings, actions }: StandingsProps): VNode {
  const { you, format } = view;
  const isElsewhere =
    you && you.status !== "removed" && !rows.some((row) => row.entrant === you.entrant);
  const shown = isElsewhere ? [...rows, you] : rows;
  const hasHits = rows.some((row) => row.hits !== undefined);
  return (
    <table class="figures standings" aria-label={t("standings.title")}>
      <thead>
        <tr>
          <th scope="col">{t("leaderboard.rank")}</th>
          <th scope="col" class="figures-name">
            {t("leaderboard.player")}
          </th>
          {COLUMNS[format].map((column) => (
            <th key={column} scope="col">
              <Heading column={column} />
            </th>
          ))}
          {hasHits && <th scope="col">{t("standings.hits")}</th>}
          {actions && <td />}
        </tr>
      </thead>
      <tbody>
        {shown.map((row) => (
          <tr key={row.entrant} aria-current={row.entrant === you?.entrant || undefined}>
            <td>
              <Rank view={view} row={row} />
            </td>
            <th scope="row">
              <EntrantName entrant={row} />
              <Status view={view} row={row} />
            </th>
            {COLUMNS[format].map((column, index) => (
              <td key={column} class={index === 0 ? "standings-score" : "muted"}>
                {formatFigure(row[column])}
              </td>
            ))}
            {hasHits && (
              <td class="muted">
                <Hits view={view} hits={row.hits} />
              </td>
            )}
            {actions && <td class="standings-actions">{actions(row)}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function EntrantName({ entrant }: { entrant: Pick<Standing, "name" | "account"> }): VNode {
  const { name, account } = entrant;
  if (name === null) return <span class="muted">{t("standings.nameless")}</span>;
  return <PlayerName player={{ kind: "named", name, ...(account && { account }) }} />;
}

/** Nobody has a medal with 0. A knockout counts a bye, though it is no point. */
export function scoreOf({ roundsWon, points }: Standing): number {
  return roundsWon ?? points;
}

function Heading({ column }: { column: Column }): VNode {
  const name = t(`standings.column.${column}`);
  const isLong = column === "buchholz" || column === "sonnebornBerger";
  return isLong ? <abbr title={name}>{t(`standings.short.${column}`)}</abbr> : <>{name}</>;
}

/** A hunter has no rank until the fleet is sunk. */
function Rank({ view, row }: { view: TournamentView; row: Standing }): VNode {
  const isRanked = view.format !== "race" || typeof row.shots === "number";
  return (
    <span class="standings-rank" data-medal={isRanked && row.rank <= 3 && scoreOf(row) > 0}>
      {formatFigure(isRanked ? row.rank : undefined)}
    </span>
  );
}

function Status({ view, row }: { view: TournamentView; row: Standing }): VNode | null {
  const status = statusOf(view, row);
  if (status === null) return null;
  return <small data-status={status}>{t("standings.status", { status })}</small>;
}

function statusOf({ format, phase }: TournamentView, row: Standing): string | null {
  if (row.status === "removed") return "removed";
  if (format === "race") {
    if (typeof row.shots === "number") return "finished";
    return row.playing !== null && phase === "running" ? "hunting" : "unfinished";
  }
  if (phase === "ended") return null;
  if (format === "knockout" && row.games > row.wins) return "out";
  if (row.playing !== null) return "playing";
  return row.status === "paused" ? "paused" : null;
}

function Hits({ view, hits }: { view: TournamentView; hits: number | undefined }): VNode {
  const lengths = view.race?.ships.map(({ length }) => length) ?? view.rules.fleet;
  const cells = lengths === "any" ? null : lengths.reduce((sum, length) => sum + length, 0);
  return (
    <span class="standings-hits">
      {cells !== null && hits !== undefined && (
        <span class="standings-bar" style={{ "--share": hits / cells }} />
      )}
      <span>{formatFigure(hits)}</span>
    </span>
  );
}

function formatFigure(figure: number | undefined): string {
  return figure === undefined ? "–" : formatNumber(figure);
}
