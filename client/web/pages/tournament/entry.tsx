/** The viewer's own part in a tournament: entering, what they wait for, withdrawing and returning. */
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { tournamentPath } from "../../../../shared/protocol/tournament-link.ts";
import type { Standing, TournamentView } from "../../../../shared/protocol/tournament.ts";
import { NameField } from "../../components/name-field.tsx";
import { Problem } from "../../components/notices.tsx";
import { GameButton } from "../../components/tournament/game-button.tsx";
import { useAction } from "../../components/use-action.ts";
import { isolate, t } from "../../i18n/format.ts";
import { account, signInPath } from "../../state/account.ts";
import { profile } from "../../state/session.ts";
import { gameOf, type Followed } from "../../state/tournaments.ts";

export function Entry({ followed }: { followed: Followed }): VNode | null {
  const { you, phase, hosting, entryOpen, next } = followed.view;
  const card = useRef<HTMLElement>(null);
  const hasActed = useRef(false);
  // The button that was pressed has gone.
  useLayoutEffect(() => {
    if (hasActed.current && document.activeElement === document.body) card.current?.focus();
  }, [you?.status]);

  const leadsOn = next !== null && !hosting;
  if (!you && !leadsOn && (phase === "ended" || (hosting && !entryOpen))) return null;
  return (
    <section
      ref={card}
      class="card tournament-entry"
      aria-label={t("entrant.title")}
      tabIndex={-1}
      data-status={phase === "ended" ? undefined : you?.status}
      onClickCapture={() => (hasActed.current = true)}
    >
      {you && <Entered followed={followed} you={you} />}
      {!you && phase !== "ended" && <Newcomer followed={followed} />}
      {leadsOn && (
        <a class="button primary" href={tournamentPath(next)}>
          {t("tournament.next")}
        </a>
      )}
    </section>
  );
}

function Newcomer({ followed }: { followed: Followed }): VNode {
  const { entryOpen, rated, hosting } = followed.view;
  if (!entryOpen) return <p>{t("entrant.closed")}</p>;
  if (rated && !account.value) {
    return (
      <a class="button primary" href={signInPath()}>
        {t("entrant.signIn")}
      </a>
    );
  }
  if (!hosting) return <JoinForm followed={followed} />;
  return (
    <details>
      <summary>{t("entrant.hostToo")}</summary>
      <JoinForm followed={followed} />
    </details>
  );
}

function JoinForm({ followed: { tournament, view } }: { followed: Followed }): VNode {
  const action = useAction();
  function submit(event: Event): void {
    event.preventDefault();
    const name = (!account.value && profile.name().trim()) || undefined;
    action.run(() => tournament.join({ name }));
  }
  return (
    <form class="stack" onSubmit={submit}>
      {!view.generatedNames && <NameField />}
      <button class="primary" aria-disabled={action.busy}>
        {t("entrant.join")}
      </button>
      {view.generatedNames && !account.value && <p class="muted">{t("entrant.named")}</p>}
      <Problem text={action.problem} />
    </form>
  );
}

function Entered({ followed, you }: { followed: Followed; you: Standing }): VNode {
  const { tournament, view } = followed;
  const action = useAction();
  const [hasWithdrawn, setWithdrawn] = useState(false);
  const game = gameOf(view);
  const state = stateOf(view, you, game);
  // An arena pairs again at once, so its players can only withdraw during a game.
  const isInDuel = state === "playing" && view.format !== "race";
  const mayChange = isInDuel || ["early", "waiting", "bye", "paused"].includes(state);
  const isPaused = you.status === "paused";

  async function setIn(isIn: boolean): Promise<void> {
    setWithdrawn(!isIn);
    await (isIn ? tournament.join() : tournament.leave());
  }

  return (
    <>
      <div role="status">
        <h2>{headingOf(view, you)}</h2>
        <p>
          {t(`entrant.state.${state === "paused" && hasWithdrawn ? "withdrawn" : state}`, {
            format: view.format === "round-robin" ? "roundRobin" : view.format,
            shots: you.shots ?? 0,
          })}
        </p>
      </div>
      {game !== null && state === "playing" && (
        <GameButton followed={followed} room={game} class="primary">
          {t("tournament.goToGame")}
        </GameButton>
      )}
      {view.phase === "ended" && you.room && (
        <GameButton followed={followed} room={you.room}>
          {t("entrant.review")}
        </GameButton>
      )}
      {mayChange && (
        <button
          class={state === "paused" ? "primary" : ""}
          aria-disabled={action.busy}
          onClick={() => action.run(() => setIn(isPaused))}
        >
          {isPaused ? t("entrant.return") : t("entrant.withdraw", { isInDuel })}
        </button>
      )}
      <Problem text={action.problem} />
    </>
  );
}

function headingOf(
  { phase, format, entrantCount, gameCount }: TournamentView,
  you: Standing,
): string {
  const name = isolate(you.name ?? "");
  if (you.status === "removed") return t("entrant.removed");
  if (phase !== "ended" && format === "knockout" && you.games > you.wins) return t("entrant.out");
  if (phase !== "ended") return t("entrant.heading", { isPaused: you.status === "paused", name });
  if (gameCount === 0 || (format === "race" && typeof you.shots !== "number"))
    return t("progress.phase", { phase });
  return t("entrant.rank", { rank: you.rank, count: entrantCount });
}

type State =
  | "removed"
  | "sank"
  | "stopped"
  | "over"
  | "playing"
  | "out"
  | "paused"
  | "early"
  | "bye"
  | "waiting";

function stateOf(view: TournamentView, you: Standing, game: string | null): State {
  const { phase, format, byes, round } = view;
  if (you.status === "removed") return "removed";
  if (typeof you.shots === "number") return "sank";
  if (format === "race" && you.games > 0) return "stopped";
  if (phase === "ended") return "over";
  if (game !== null) return "playing";
  if (format === "knockout" && you.games > you.wins) return "out";
  if (you.status === "paused") return "paused";
  if (phase === "open") return "early";
  return byes.some((bye) => bye.round === round && bye.entrant === you.entrant) ? "bye" : "waiting";
}
