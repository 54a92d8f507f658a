/** The host's controls. */
import type { VNode } from "preact";
import { useLocation } from "preact-iso";
import { useState } from "preact/hooks";
import { tournamentPath } from "../../../../shared/protocol/tournament-link.ts";
import { Confirmation } from "../../components/confirmation.tsx";
import { Problem } from "../../components/notices.tsx";
import { useAction } from "../../components/use-action.ts";
import { t } from "../../i18n/format.ts";
import { noteTournament } from "../../state/tournament-store.ts";
import type { Followed } from "../../state/tournaments.ts";
import { Icon } from "../../ui/icon.tsx";
import { MoveHosting } from "./host-move.tsx";

interface HostingProps {
  followed: Followed;
  /** Opens the editor for a race's fleet. */
  onHide: () => void;
}

export function Hosting({ followed, onHide }: HostingProps): VNode {
  const { tournament, view, secret } = followed;
  const { phase, format, entryOpen, entrantCount, hasFleet } = view;
  const { route } = useLocation();
  const action = useAction();
  const [dialog, setDialog] = useState<"end" | "move" | null>(null);
  const isRace = format === "race";
  const isDrawn = phase === "running" && (format === "knockout" || format === "round-robin");
  const missing = Math.max((isRace ? 1 : 2) - entrantCount, 0);

  async function start(): Promise<void> {
    if (missing > 0) return;
    if (isRace && !hasFleet) await tournament.place({ random: true });
    await tournament.start();
  }

  async function again(): Promise<void> {
    const next = await tournament.again();
    noteTournament(secret, next.view);
    next.close();
    route(tournamentPath(next.code));
  }

  return (
    <section class="card tournament-hosting">
      <h2>{t("hosting.title")}</h2>
      {phase === "open" && isRace && (
        <>
          <p role="status">{t("hosting.fleet", { hasFleet })}</p>
          <div class="row">
            <button onClick={onHide}>{t("hosting.byHand")}</button>
            <button onClick={() => action.run(() => tournament.place({ random: true }))}>
              {t("hosting.atRandom")}
            </button>
          </div>
        </>
      )}
      {phase === "open" && (
        <button
          class="primary"
          aria-disabled={action.busy || missing > 0}
          onClick={() => action.run(start)}
        >
          <Icon name="play" />
          {t("hosting.start", { missing })}
        </button>
      )}
      {phase === "ended" && (
        <button class="primary" aria-disabled={action.busy} onClick={() => action.run(again)}>
          {view.next === null ? t("hosting.again") : t("tournament.next")}
        </button>
      )}
      <Problem text={action.problem} />
      <a class="button" href={`${tournamentPath(view.code)}/screen`} target="_blank">
        <Icon name="fit" />
        {t("hosting.screen")}
      </a>
      <div class="row tournament-seldom">
        {phase !== "ended" && !isDrawn && (
          <button
            class="quiet"
            onClick={() => action.run(() => tournament.setEntryOpen(!entryOpen))}
          >
            {t("hosting.entry", { entryOpen })}
          </button>
        )}
        <button class="quiet" aria-haspopup="dialog" onClick={() => setDialog("move")}>
          {t("hosting.move")}
        </button>
        {phase !== "ended" && (
          <button class="quiet danger" aria-haspopup="dialog" onClick={() => setDialog("end")}>
            {t("hosting.end", { phase })}
          </button>
        )}
      </div>
      {dialog === "move" && <MoveHosting followed={followed} onClose={() => setDialog(null)} />}
      {dialog === "end" && phase !== "ended" && (
        <Confirmation
          question={t("hosting.endQuestion", { phase })}
          effect={t("hosting.endEffect", { phase, isRace })}
          yes={t("hosting.endYes", { phase })}
          no={t("hosting.no")}
          command={() => tournament.end()}
          onClose={() => setDialog(null)}
        />
      )}
    </section>
  );
}
