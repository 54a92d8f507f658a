/** What a room adds for a tournament's game: the way back to it, its clock, and what a result means there. */
import "./tournament-game.css";
import type { VNode } from "preact";
import { useLocation } from "preact-iso";
import { useEffect, useState } from "preact/hooks";
import { opponentOf } from "../../../../shared/game/seat.ts";
import { tournamentPath } from "../../../../shared/protocol/tournament-link.ts";
import { forfeitersOf } from "../../../../shared/summary/outcome.ts";
import type { View } from "../../../sdk/index.ts";
import { Progress } from "../../components/tournament/progress.tsx";
import type { ResultText } from "../../features/result/outcome.ts";
import { t } from "../../i18n/format.ts";
import { subjectOf } from "../../i18n/names.ts";
import { endedGames, useTournament } from "../../state/tournaments.ts";

const RESULT_SECONDS = 8;

/** The games that this tab has shown under way. One that is opened after its end stays open. */
const seenUnderWay = new Set<string>();

export function TournamentBar({ view }: { view: View }): VNode {
  const code = view.tournament ?? "";
  const following = useTournament(code);
  const { room, phase } = view;
  useEffect(() => {
    if (phase === "ended") endedGames.value = [...endedGames.value, room];
    else seenUnderWay.add(room);
  }, [phase]);
  return (
    <p class="tournament-bar">
      <a href={tournamentPath(code)} dir="auto">
        {following.state === "open" ? following.view.title : t("tournamentGame.unnamed")}
      </a>
      {following.state === "open" && <Progress {...following} />}
    </p>
  );
}

/** In place of the rematch. A player goes back by itself, unless they stay or open the replay. */
export function NextStep({ view, isReplaying }: { view: View; isReplaying: boolean }): VNode {
  const { route } = useLocation();
  const path = tournamentPath(view.tournament ?? "");
  const [seconds, setSeconds] = useState(() =>
    seenUnderWay.delete(view.room) && view.you !== null ? RESULT_SECONDS : null,
  );
  useEffect(() => {
    if (isReplaying) setSeconds(null);
    else if (seconds === 0) route(path);
    if (isReplaying || !seconds) return;
    const timer = setTimeout(() => setSeconds((left) => left && left - 1), 1000);
    return () => clearTimeout(timer);
  }, [seconds, isReplaying]);

  function stay(event: MouseEvent): void {
    (event.currentTarget as Element).parentElement?.querySelector("a")?.focus();
    setSeconds(null);
  }

  return (
    <div class="rematch">
      <div class="rematch-actions">
        <a href={path} class="button primary">
          {t("standings.title")}
        </a>
        {seconds !== null && <button onClick={stay}>{t("tournamentGame.stay")}</button>}
      </div>
      {seconds !== null && <p role="timer">{t("tournamentGame.returning", { seconds })}</p>}
      {view.sealed && <p>{t("tournamentGame.sealed")}</p>}
    </div>
  );
}

/** Null where a tournament's game ends like any other. */
export function describeResult(view: View): ResultText | null {
  if (view.rules.mode === "hunt") return describeHunt(view);
  if (view.reason !== "aborted") return null;
  const none = { mood: "called-off", label: t("result.none") } as const;
  if (view.abortCause === "failover") {
    return { ...none, title: t("result.calledOff"), detail: t("tournamentGame.undone") };
  }
  const [loser, other] = forfeitersOf(view);
  if (loser === undefined || other !== undefined) {
    return { ...none, title: t("result.noWinner"), detail: t("tournamentGame.bothAbsent") };
  }
  const mood = view.you === null ? "decided" : view.you === loser ? "lost" : "won";
  return {
    mood,
    label: t("result.label", { mood }),
    title: t("tournamentGame.forfeit", subjectOf(view, opponentOf(loser))),
    detail:
      view.abortCause === "resigned"
        ? t("result.reason.resigned", subjectOf(view, loser))
        : t("tournamentGame.absent", subjectOf(view, loser)),
  };
}

function describeHunt(view: View): ResultText {
  const values = { ...subjectOf(view, 1), shots: view.seats[1]?.stats.fired ?? 0 };
  const label = t("formatName.race");
  return view.reason === "sunk"
    ? {
        mood: "scored",
        label,
        title: t("tournamentGame.sunk"),
        detail: t("result.reason.sunk", values),
      }
    : {
        mood: "no-winner",
        label,
        title: t("result.huntOver"),
        detail: t("tournamentGame.stopped", values),
      };
}
