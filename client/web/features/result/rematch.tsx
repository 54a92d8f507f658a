/** Asking for a rematch, accepting one, and moving on to it. */
import type { VNode } from "preact";
import { useLocation } from "preact-iso";
import { useEffect } from "preact/hooks";
import { opponentOf } from "../../../../shared/game/seat.ts";
import { roomPath, watchPath } from "../../../../shared/protocol/room-link.ts";
import { isFull, rematchAsker } from "../../../../shared/summary/players.ts";
import type { View } from "../../../sdk/index.ts";
import { Problem } from "../../components/notices.tsx";
import { useAction } from "../../components/use-action.ts";
import { t } from "../../i18n/format.ts";
import { isolatedName } from "../../i18n/names.ts";
import type { RoomProps } from "../../state/use-room.ts";
import { Icon } from "../../ui/icon.tsx";
import { awaitRematch, takeAwaitedRematch } from "./rematch-redirect.ts";

/** Another room of the same chain, in the viewer's present role. */
export function pathFor({ you }: View, code: string): string {
  return you === null ? watchPath(code) : roomPath(code);
}

/** A player always goes, since a clock may be running; a spectator may finish a replay. */
export function useFollowRematch(view: View, isReplaying: boolean): void {
  const { route } = useLocation();
  const { room, next, you } = view;
  useEffect(() => {
    if (next === null || !takeAwaitedRematch(room) || (isReplaying && you === null)) return;
    route(pathFor(view, next));
    // That game may be over too, with a rematch of its own.
    awaitRematch(next);
  }, [room, next]);
}

export function Rematch({ room, view }: RoomProps): VNode {
  const action = useAction();
  const { you, next, seats } = view;
  const canAsk = you !== null && next === null && isFull(view);
  const hasAsked = canAsk && seats[you]?.wantsRematch === true;
  const isOffered = rematchAsker(view) !== null;
  const ask = (): void => {
    if (!hasAsked) action.run(() => room.rematch());
  };
  return (
    <div class="rematch" data-offered={canAsk && isOffered && !hasAsked}>
      <div class="rematch-actions">
        {next !== null && (
          <a href={pathFor(view, next)} class="button primary">
            {you === null ? t("rematch.watch") : t("rematch.go")}
          </a>
        )}
        {canAsk && (
          <button class="primary" aria-disabled={hasAsked || action.busy} onClick={ask}>
            <Icon name={hasAsked ? "clock" : "swords"} />
            {hasAsked ? t("rematch.asked") : isOffered ? t("rematch.accept") : t("rematch.ask")}
          </button>
        )}
        <a href="/" class={canAsk || next !== null ? "button" : "button primary"}>
          {t("rematch.newGame")}
        </a>
      </div>
      <p class="rematch-news" role="status">
        {newsOf(view)}
      </p>
      <Problem text={action.problem} />
    </div>
  );
}

function newsOf(view: View): string {
  const { you, next, seats, rules } = view;
  if (!isFull(view)) return "";
  if (next !== null) return t("rematch.agreed");
  const asker = rematchAsker(view);
  if (asker !== null && asker !== you)
    return t("rematch.wanted", { name: isolatedName(view, asker) });
  if (you === null) return t("rematch.follow");
  const name = isolatedName(view, opponentOf(you));
  if (!seats[opponentOf(you)]?.online) return t("rematch.away", { name });
  if (asker === you) return t("rematch.waiting", { name });
  if (rules.mode === "hunt") return t(you === 0 ? "rematch.youHunt" : "rematch.youHide");
  return t("rematch.first", { you: you === 1, name });
}
