/** A challenge in Your games: one to accept or decline, or one's own to cancel. */
import "./challenge-row.css";
import type { VNode } from "preact";
import { useLocation } from "preact-iso";
import { roomPath } from "../../../../shared/protocol/room-link.ts";
import { isFull } from "../../../../shared/summary/players.ts";
import { ChallengeAnswer } from "../../components/challenge-answer.tsx";
import { Problem } from "../../components/notices.tsx";
import { useAction } from "../../components/use-action.ts";
import { isolate, t } from "../../i18n/format.ts";
import { formatSpan, titleOfRules } from "../../i18n/rules.ts";
import type { OwnGame } from "../../state/game-order.ts";
import { latestNotice } from "../../state/notices.ts";
import { client } from "../../state/session.ts";
import { refreshAccountGames } from "../../state/use-own-games.ts";

type Challenge = OwnGame & Required<Pick<OwnGame, "challenge">>;

export function ChallengeRow({ room, game, rated = false, challenge }: Challenge): VNode {
  const { route } = useLocation();
  const cancelling = useAction();
  const { isOwn, rules } = challenge;
  const name = isolate(game.opponent ?? "");
  const title = isOwn ? t("challenge.sent", { name }) : t("challenge.received", { name });
  const clock =
    rules.turnSeconds === null
      ? t("options.noClock")
      : t("pace.turn", { span: formatSpan(rules.turnSeconds) });

  /** The row leaves the list, and would take the focus with it. */
  async function refreshList(): Promise<void> {
    if (latestNotice.value?.room === room) latestNotice.value = null;
    document.querySelector<HTMLElement>(".your-games h2")?.focus({ preventScroll: true });
    await refreshAccountGames();
  }

  async function cancel(): Promise<void> {
    const joined = await client.join(room);
    // It was accepted meanwhile, so resigning could lose a game.
    if (isFull(joined.view)) {
      route(roomPath(room));
      return;
    }
    try {
      if (joined.view.phase === "placing") await joined.resign();
    } finally {
      void joined.leave();
    }
    await refreshList();
  }

  return (
    <li class="challenge-row">
      <a href={roomPath(room)}>
        <span>
          <strong>{title}</strong>
          <small>{t("challenge.terms", { rated, title: titleOfRules(rules), clock })}</small>
        </span>
      </a>
      <div class="row" role="group" aria-label={title}>
        {isOwn ? (
          <button aria-disabled={cancelling.busy} onClick={() => cancelling.run(cancel)}>
            {t("match.cancel")}
          </button>
        ) : (
          <ChallengeAnswer
            room={room}
            onAccepted={() => route(roomPath(room))}
            onDeclined={refreshList}
          />
        )}
        <Problem text={cancelling.problem} />
      </div>
    </li>
  );
}
