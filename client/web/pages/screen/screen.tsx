/** A tournament on a projector. It fills the window, and nobody needs to touch it. */
import "./screen.css";
import type { VNode } from "preact";
import { useLocation, useRoute } from "preact-iso";
import { useEffect } from "preact/hooks";
import { ErrorPage, Loading } from "../../components/notices.tsx";
import { describeError } from "../../components/refusals.ts";
import { Bracket } from "../../components/tournament/bracket.tsx";
import { Podium } from "../../components/tournament/podium.tsx";
import { scoreOf } from "../../components/tournament/standings.tsx";
import { RaceReport } from "../../components/tournament/race-report.tsx";
import { useTitle } from "../../components/use-title.ts";
import { t } from "../../i18n/format.ts";
import { Compass } from "../../ui/compass.tsx";
import { FullScreenButton, useWakeLock } from "./display.tsx";
import { Invitation } from "./invitation.tsx";
import { LiveGame } from "./live-game.tsx";
import { Progress } from "./progress.tsx";
import { Arrivals, Hunters, Leaders, RunnersUp } from "./rosters.tsx";
import { useBroadcast, type Broadcast } from "./use-broadcast.ts";

/** The podium has this long, however soon the event is run again. */
const PODIUM_MS = 10_000;
const ONE_LINE_TITLE = 24;
const CONFETTI = 60;

export function ScreenPage(): VNode {
  const { code = "" } = useRoute().params;
  useWakeLock();
  return <Screen key={code} code={code} />;
}

function Screen({ code }: { code: string }): VNode {
  const { following, isOffline } = useBroadcast(code);
  if (following.state === "failed") {
    return (
      <ErrorPage title={t("screen.failed")} text={describeError(following.error)}>
        <button onClick={() => location.reload()}>{t("common.tryAgain")}</button>
      </ErrorPage>
    );
  }
  return (
    <div class="screen">
      {following.state === "open" ? (
        <Event {...following} />
      ) : (
        <Loading text={t("common.loading")} />
      )}
      {isOffline && (
        <p class="connection-banner" role="alert">
          {t("connection.offline")}
        </p>
      )}
    </div>
  );
}

function Event(broadcast: Broadcast): VNode {
  const { view, now } = broadcast;
  const { route } = useLocation();
  useTitle(view.title);
  useEffect(() => {
    if (view.next === null) return;
    const delayMs = (view.endedAt ?? 0) + PODIUM_MS - now();
    const timer = setTimeout(() => route(`/t/${view.next}/screen`, true), Math.max(delayMs, 0));
    return () => clearTimeout(timer);
  }, [view.next]);

  return (
    <>
      <div class="screen-top">
        <Compass />
        <h1 dir="auto" data-long={view.title.length > ONE_LINE_TITLE}>
          {view.title}
        </h1>
        <Progress view={view} now={now} />
        <FullScreenButton />
      </div>
      <div class="screen-stage" data-phase={view.phase} data-format={view.format}>
        <Stage {...broadcast} />
      </div>
      {view.phase === "running" && view.entryOpen && <Invitation code={view.code} isLate />}
    </>
  );
}

function Stage({ view, client }: Broadcast): VNode {
  const { phase, format } = view;
  if (phase === "open") {
    return (
      <>
        {view.entryOpen ? (
          <Invitation code={view.code} />
        ) : (
          <p class="screen-note">{t("screen.closed")}</p>
        )}
        <Arrivals view={view} />
      </>
    );
  }
  if (phase === "ended") {
    return (
      <>
        <Podium view={view} />
        {view.standings.some((row) => scoreOf(row) > 0) && <Confetti />}
        {view.race ? <RaceReport view={view} rows={[]} /> : <RunnersUp view={view} />}
      </>
    );
  }
  if (format === "race") return <Hunters view={view} />;
  // The round of 16 gives way to larger names once it is over.
  const depth = (view.rounds ?? 0) - view.round >= 3 ? 4 : 3;
  return (
    <>
      {format === "knockout" ? <Bracket view={view} depth={depth} /> : <Leaders view={view} />}
      <LiveGame view={view} client={client} />
    </>
  );
}

function Confetti(): VNode {
  return (
    <div class="screen-confetti">
      {Array.from({ length: CONFETTI }, (_, index) => (
        <span
          key={index}
          style={{ "--place": index / CONFETTI, "--pace": Math.sin(index ** 2) ** 2 }}
        />
      ))}
    </div>
  );
}
