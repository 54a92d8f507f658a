/** The page on which a tournament is hosted or found. */
import "../../components/tournament/list.css";
import "./tournaments.css";
import type { VNode } from "preact";
import { tournamentPath } from "../../../../shared/protocol/tournament-link.ts";
import type { TournamentListing } from "../../../../shared/protocol/tournament.ts";
import { Unanswered } from "../../components/unanswered.tsx";
import { useTitle } from "../../components/use-title.ts";
import { formatDate } from "../../i18n/dates.ts";
import { t } from "../../i18n/format.ts";
import { formatName } from "../../components/tournament/formats.ts";
import { titleOfRules } from "../../i18n/rules.ts";
import { hasLobby } from "../../state/account.ts";
import { tournamentKeys } from "../../state/tournament-keys.ts";
import { useJson } from "../../state/use-json.ts";
import { Empty } from "../../ui/empty.tsx";
import { HostForm } from "./host-form.tsx";

export function TournamentsPage(): VNode {
  useTitle(t("tournaments.title"));
  return (
    <div class="tournaments">
      <header>
        <h1>{t("tournaments.title")}</h1>
        <p class="muted">{t("tournaments.lead")}</p>
      </header>
      <Yours />
      <HostForm />
      {hasLobby.value && <Listed />}
    </div>
  );
}

function Yours(): VNode | null {
  const keys = tournamentKeys.value.filter((key) => key.role);
  if (keys.length === 0) return null;
  return (
    <section class="card tournaments-yours">
      <h2>{t("tournaments.yours")}</h2>
      <ul class="tournament-list">
        {keys.map(({ code, title, role, savedAt }) => (
          <li key={code}>
            <a href={tournamentPath(code)}>
              <span>
                <strong dir="auto">{title}</strong>
                <small>{formatDate(savedAt, "minute")}</small>
              </span>
              <span class="badge">{t("tournaments.role", { isHost: role === "host" })}</span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Listed(): VNode {
  const [answer, askAgain] = useJson<{ tournaments: TournamentListing[] }>("/tournaments");
  return (
    <section class="card">
      <h2>{t("tournaments.listed")}</h2>
      {!answer?.ok ? (
        <Unanswered answer={answer} onRetry={askAgain} />
      ) : answer.value.tournaments.length === 0 ? (
        <Empty icon="flag">{t("tournaments.noneListed")}</Empty>
      ) : (
        <ul class="tournament-list">
          {answer.value.tournaments.map((listing) => (
            <Listing key={listing.code} {...listing} />
          ))}
        </ul>
      )}
    </section>
  );
}

function Listing(listing: TournamentListing): VNode {
  const { code, title, format, rules, rated, phase, startsAt, entrantCount: count } = listing;
  const game = titleOfRules(rules);
  return (
    <li>
      <a href={tournamentPath(code)}>
        <span>
          <strong dir="auto">{title}</strong>
          <small>
            {t("tournaments.listing", { format: formatName(format), game, rated, count })}
          </small>
          {phase === "open" && startsAt !== null && (
            <small>{t("progress.startsAt", { date: formatDate(startsAt, "minute") })}</small>
          )}
        </span>
        <span class="badge" data-live={phase === "running"}>
          {t("tournaments.phase", { phase })}
        </span>
      </a>
    </li>
  );
}
