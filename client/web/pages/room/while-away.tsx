/** For a player who may leave a room and come back: notifications, and the next game to move in. */
import "./while-away.css";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { isSlow } from "../../../../shared/game/rules.ts";
import { roomPath } from "../../../../shared/protocol/room-link.ts";
import { isFull } from "../../../../shared/summary/players.ts";
import { PushControl } from "../../components/notifications/push-control.tsx";
import { canPush } from "../../components/notifications/push.ts";
import { isolate, t } from "../../i18n/format.ts";
import { playerName } from "../../i18n/names.ts";
import { isDue } from "../../state/game-order.ts";
import { wantsPush } from "../../state/notices.ts";
import { storedPlayer } from "../../state/summary.ts";
import { setTabSeat } from "../../state/tab.ts";
import { useOwnGames } from "../../state/use-own-games.ts";
import type { RoomProps } from "../../state/use-room.ts";
import { Icon } from "../../ui/icon.tsx";
import { notifyWhileHidden } from "./hidden-tab.ts";

export function WhileAway({ room, view }: RoomProps): VNode | null {
  const isPushOn = wantsPush.value && canPush();
  useEffect(() => (isPushOn ? notifyWhileHidden(room) : undefined), [room, isPushOn]);

  const slow = isSlow(view.rules);
  if (view.phase === "ended" || (!slow && (isFull(view) || !canPush()))) return null;
  return (
    <div class="while-away">
      {slow && <p>{t("slow.note")}</p>}
      <PushControl />
    </div>
  );
}

export function NextGame({ code }: { code: string }): VNode | null {
  const due = useOwnGames(0).filter((own) => own.room !== code && !own.challenge && isDue(own));
  const [next] = due;
  if (!next) return null;
  const name = isolate(
    playerName(storedPlayer(next.game.opponent ?? "", next.game.isAgainstGuest)),
  );
  return (
    <a
      class="button primary next-game"
      href={roomPath(next.room)}
      onClick={() => next.seat && setTabSeat(next.seat)}
    >
      {t("slow.next", { name, more: due.length - 1 })}
      <Icon name="next" />
    </a>
  );
}
