/** The first three ranks of a tournament that has ended. Those who share a rank share its step. */
import "./podium.css";
import type { VNode } from "preact";
import type { Standing, TournamentView } from "../../../../shared/protocol/tournament.ts";
import { formatNumber, t } from "../../i18n/format.ts";
import { EntrantName, scoreOf } from "./standings.tsx";

const MOST_NAMES = 4;

export function Podium({ view }: { view: TournamentView }): VNode {
  const placed = view.standings.filter((row) => row.status !== "removed" && scoreOf(row) > 0);
  const steps = [1, 2, 3]
    .map((rank) => placed.filter((row) => row.rank === rank))
    .filter((rows): rows is [Standing, ...Standing[]] => rows.length > 0);
  if (steps.length === 0) return <p class="podium-empty">{t("podium.empty")}</p>;
  return (
    <ol class="podium" aria-label={t("podium.title")}>
      {steps.map((rows) => (
        <Step key={rows[0].rank} view={view} rows={rows} />
      ))}
    </ol>
  );
}

function Step({ view, rows }: { view: TournamentView; rows: [Standing, ...Standing[]] }): VNode {
  const [{ rank, shots }] = rows;
  const named = rows.length > MOST_NAMES ? rows.slice(0, MOST_NAMES - 1) : rows;
  // The rank may go on past the view's page of the standings.
  const isOpenEnded =
    view.standings.length < view.entrantCount && view.standings.at(-1)?.rank === rank;
  const count = rows.length - named.length;
  return (
    <li data-rank={rank} data-shared={rows.length > 1}>
      <p class="podium-step">
        <b aria-hidden="true">{formatNumber(rank)}</b>
        <span class="visually-hidden">{t("podium.rank", { rank, shared: rows.length > 1 })}</span>
        <span>{t("podium.score", { format: view.format, score: shots ?? scoreOf(rows[0]) })}</span>
      </p>
      <ul class="podium-names">
        {named.map((row) => (
          <li key={row.entrant} aria-current={row.entrant === view.you?.entrant || undefined}>
            <EntrantName entrant={row} />
          </li>
        ))}
        {count > 0 && <li class="podium-more">{t("podium.more", { count, isOpenEnded })}</li>}
      </ul>
    </li>
  );
}
