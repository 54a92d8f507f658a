/** A tournament's page, for its host, its entrants and anyone who follows it. */
import "./tournament.css";
import type { VNode } from "preact";
import { useLocation } from "preact-iso";
import { useLayoutEffect, useState } from "preact/hooks";
import { readTournamentLink } from "../../../../shared/protocol/tournament-link.ts";
import { ErrorPage, Loading } from "../../components/notices.tsx";
import { describeError } from "../../components/refusals.ts";
import { ReportText } from "../../components/report-text.tsx";
import { Progress } from "../../components/tournament/progress.tsx";
import { useTitle } from "../../components/use-title.ts";
import { t } from "../../i18n/format.ts";
import { formatName } from "../../components/tournament/formats.ts";
import { isMissing, useTournament, type Followed } from "../../state/tournaments.ts";
import { About } from "./about.tsx";
import { Entry } from "./entry.tsx";
import { HideFleet } from "./hide-fleet.tsx";
import { TakeOver } from "./host-move.tsx";
import { Hosting } from "./hosting.tsx";
import { Invitation, Lobby } from "./lobby.tsx";
import { Results } from "./results.tsx";

export function TournamentPage(): VNode {
  const code = readTournamentLink(useLocation().path)?.code;
  const [attempt, setAttempt] = useState(0);
  if (!code) return <NoSuchTournament />;
  return <Opening key={`${code} ${attempt}`} code={code} onRetry={() => setAttempt(attempt + 1)} />;
}

function Opening({ code, onRetry }: { code: string; onRetry: () => void }): VNode {
  const following = useTournament(code);
  const [hostKey, dropHostKey] = useHostKey();
  if (following.state === "opening") return <Loading text={t("common.loading")} />;
  if (following.state === "open") {
    return (
      <>
        <OpenTournament followed={following} />
        {hostKey !== null && !following.view.hosting && (
          <TakeOver followed={following} hostKey={hostKey} onClose={dropHostKey} />
        )}
      </>
    );
  }
  if (isMissing(following.error)) return <NoSuchTournament />;
  return (
    <ErrorPage title={t("tournament.failed")} text={describeError(following.error)}>
      <button class="primary" onClick={onRetry}>
        {t("common.tryAgain")}
      </button>
    </ErrorPage>
  );
}

function OpenTournament({ followed }: { followed: Followed }): VNode {
  const { view } = followed;
  const [isHiding, setHiding] = useState(false);
  useTitle(view.title);

  if (isHiding && view.hosting && view.phase === "open") {
    return <HideFleet followed={followed} onDone={() => setHiding(false)} />;
  }
  return (
    <div class="tournament" data-phase={view.phase}>
      <header class="tournament-header">
        <div>
          <p class="label">{formatName(view.format)}</p>
          <h1>
            <bdi>{view.title}</bdi>
          </h1>
        </div>
        <p class="tournament-progress">
          <Progress {...followed} />
        </p>
      </header>
      <div class="tournament-controls">
        {view.hosting && <Hosting followed={followed} onHide={() => setHiding(true)} />}
        <Entry followed={followed} />
      </div>
      <div class="tournament-main">
        {view.phase === "open" ? <Lobby followed={followed} /> : <Results followed={followed} />}
      </div>
      <div class="tournament-side">
        {view.phase === "running" && view.entryOpen && <Invitation view={view} />}
        <About view={view} />
        {!view.hosting && <ReportText of={{ tournament: view.code }} />}
      </div>
    </div>
  );
}

/** Takes the key out of the address at once, before it can be copied along with the link. */
function useHostKey(): [key: string | null, drop: () => void] {
  const [key, setKey] = useState<string | null>(null);
  useLayoutEffect(() => {
    function take(): void {
      const found = readTournamentLink(location.href)?.hostKey;
      if (!found) return;
      history.replaceState(null, "", location.pathname);
      setKey(found);
    }
    take();
    addEventListener("hashchange", take);
    return () => removeEventListener("hashchange", take);
  }, []);
  return [key, () => setKey(null)];
}

function NoSuchTournament(): VNode {
  return (
    <ErrorPage
      title={t("tournament.missing")}
      text={t("pageRefusal.not-found.no-such-tournament")}
    />
  );
}
