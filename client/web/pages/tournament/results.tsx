/** A tournament from its start on: the standings and the games, and at the end who has won. */
import type { VNode } from "preact";
import { Bracket } from "../../components/tournament/bracket.tsx";
import { Podium } from "../../components/tournament/podium.tsx";
import { RaceReport } from "../../components/tournament/race-report.tsx";
import { Standings } from "../../components/tournament/standings.tsx";
import { t } from "../../i18n/format.ts";
import type { Followed } from "../../state/tournaments.ts";
import { Empty } from "../../ui/empty.tsx";
import { Icon } from "../../ui/icon.tsx";
import { Games } from "./games.tsx";
import { usePages } from "./pages.tsx";
import { useRemoval } from "./remove-entrant.tsx";

export function Results({ followed }: { followed: Followed }): VNode {
  const { view } = followed;
  const { page, pager } = usePages(view, "standings");
  const removal = useRemoval(followed);
  const isOver = view.phase === "ended";
  const actions = view.hosting && !isOver ? removal.button : undefined;

  if (isOver && view.gameCount === 0) return <Empty icon="flag">{t("tournament.noGames")}</Empty>;
  return (
    <>
      {isOver && (
        <div class="card">
          <Podium view={view} />
        </div>
      )}
      {view.format === "knockout" && (
        <div class="card">
          <Bracket view={view} />
        </div>
      )}
      <section class="card">
        <header class="tournament-card-header">
          <h2>{t("standings.title")}</h2>
          {isOver && (
            // The router would follow a link whose `download` is empty.
            <a
              class="button"
              href={`/api/tournaments/${view.code}/results.csv`}
              download={`tournament-${view.code}.csv`}
            >
              <Icon name="download" />
              {t("tournament.csv")}
            </a>
          )}
          {pager}
        </header>
        <Standings view={view} rows={page.standings} actions={actions} />
        {removal.dialog}
      </section>
      {view.race && (
        <div class="card">
          <RaceReport view={view} rows={page.standings} />
        </div>
      )}
      {view.format !== "race" && view.gameCount > 0 && <Games view={view} />}
    </>
  );
}
