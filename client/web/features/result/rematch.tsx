/** Asking for a rematch, accepting one, and moving on to it. */
import type { VNode } from "preact";
import { useLocation } from "preact-iso";
import { useEffect, useRef } from "preact/hooks";
import { roomPath, watchPath } from "../../../../shared/protocol/room-link.ts";
import { isFull, rematchAsker } from "../../../../shared/summary/players.ts";
import type { View } from "../../../sdk/index.ts";
import { Problem } from "../../components/notices.tsx";
import { useAction } from "../../components/use-action.ts";
import { t } from "../../i18n/format.ts";
import { isLocal, localPath } from "../../state/local-games.ts";
import type { RoomProps } from "../../state/use-room.ts";
import { Icon } from "../../ui/icon.tsx";
import { rematchNewsOf } from "./rematch-news.ts";
import { awaitRematch, takeAwaitedRematch } from "./rematch-redirect.ts";

/** Another room of the same chain, in the viewer's present role. */
export function pathFor(view: View, code: string): string {
  if (isLocal(view)) return localPath(code);
  return view.you === null ? watchPath(code) : roomPath(code);
}

/** Two players on one device see their result as a spectator would, but are not spectators. */
function isSpectator(view: View): boolean {
  return view.you === null && !isLocal(view);
}

/** A player always goes, since a clock may be running; a spectator may finish a replay. */
export function useFollowRematch(view: View, isReplaying: boolean): void {
  const { route } = useLocation();
  const { room, next } = view;
  useEffect(() => {
    if (next === null || !takeAwaitedRematch(room) || (isReplaying && isSpectator(view))) return;
    route(pathFor(view, next));
    // That game may be over too, with a rematch of its own.
    awaitRematch(next);
  }, [room, next]);
}

export function Rematch({ room, view }: RoomProps): VNode {
  const action = useAction();
  const { you, next, seats } = view;
  const canAsk = !isSpectator(view) && next === null && isFull(view) && !view.archived;
  const hasAsked = canAsk && you !== null && seats[you]?.wantsRematch === true;
  const isOffered = rematchAsker(view) !== null;
  const askButton = useRef<HTMLButtonElement>(null);
  // A release 1 server lacks this field, and refuses the options of `rematch`.
  const takesOptions = Object.hasOwn(view, "waitForBoth");
  const ask = (): void => {
    if (!hasAsked) action.run(() => room.rematch(takesOptions ? { waitForBoth: true } : {}));
  };
  const withdraw = (): void => {
    askButton.current?.focus();
    action.run(() => room.rematch({ withdraw: true }));
  };
  return (
    <div class="rematch" data-offered={canAsk && isOffered && !hasAsked}>
      <div class="rematch-actions">
        {next !== null && (
          <a href={pathFor(view, next)} class="button primary">
            {isSpectator(view) ? t("rematch.watch") : t("rematch.go")}
          </a>
        )}
        {canAsk && (
          <button
            ref={askButton}
            class="primary"
            aria-disabled={hasAsked || action.busy}
            onClick={ask}
          >
            <Icon name={hasAsked ? "clock" : "swords"} />
            {hasAsked ? t("rematch.asked") : isOffered ? t("rematch.accept") : t("rematch.ask")}
          </button>
        )}
        <a href="/" class={canAsk || next !== null ? "button" : "button primary"}>
          {t("rematch.newGame")}
        </a>
      </div>
      <p class="rematch-news" role="status">
        {rematchNewsOf(view)}
      </p>
      {/* Apart from Rematch, so that a double tap there does not take the offer back. */}
      {hasAsked && takesOptions && (
        <button class="rematch-withdraw" aria-disabled={action.busy} onClick={withdraw}>
          {t("rematch.withdraw")}
        </button>
      )}
      <Problem text={action.problem} />
    </div>
  );
}
