/** Asking for a rematch, accepting one, and moving on to it. */
import type { VNode } from "preact";
import { useLocation } from "preact-iso";
import { useEffect } from "preact/hooks";
import { opponentOf, SEATS } from "../../../../shared/game/seat.ts";
import type { View } from "../../../sdk/index.ts";
import { Problem } from "../../components/notices.tsx";
import { useAction } from "../../components/use-action.ts";
import { isolatedName } from "../../i18n/wording.ts";
import { roomPath, watchPath } from "../../state/routes.ts";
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
  const canAsk = you !== null && next === null && !seats.includes(null);
  const hasAsked = canAsk && seats[you]?.wantsRematch === true;
  const isOffered = seats.some((seat) => seat?.wantsRematch);
  const ask = (): void => {
    if (!hasAsked) action.run(() => room.rematch());
  };
  return (
    <div class="rematch" data-offered={canAsk && isOffered && !hasAsked}>
      <div class="rematch-actions">
        {next !== null && (
          <a href={pathFor(view, next)} class="button primary">
            {you === null ? "Watch the rematch" : "Go to the rematch"}
          </a>
        )}
        {canAsk && (
          <button class="primary" aria-disabled={hasAsked || action.busy} onClick={ask}>
            <Icon name={hasAsked ? "clock" : "swords"} />
            {hasAsked ? "Rematch asked" : isOffered ? "Accept rematch" : "Rematch"}
          </button>
        )}
        <a href="/" class={canAsk || next !== null ? "button" : "button primary"}>
          New game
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
  if (seats.includes(null)) return "";
  if (next !== null) return "The players agreed on a rematch.";
  const asker = SEATS.find((seat) => seats[seat]?.wantsRematch);
  if (asker !== undefined && asker !== you) return `${isolatedName(view, asker)} wants a rematch.`;
  if (you === null) return "If they play again, you will follow.";
  const opponent = isolatedName(view, opponentOf(you));
  if (!seats[opponentOf(you)]?.online) return `${opponent} is away just now.`;
  if (asker === you) return `Waiting for ${opponent} to accept.`;
  if (rules.mode === "hunt") return `In a rematch you ${you === 0 ? "hunt" : "hide the fleet"}.`;
  return `In a rematch ${you === 0 ? `${opponent} fires` : "you fire"} first.`;
}
