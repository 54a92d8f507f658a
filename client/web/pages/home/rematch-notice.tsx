/** Tells a player who has gone home that their offer of a rematch was accepted. */
import "./rematch-notice.css";
import type { VNode } from "preact";
import { roomPath } from "../../../../shared/protocol/room-link.ts";
import { isolate, t } from "../../i18n/format.ts";
import { playerName } from "../../i18n/names.ts";
import type { ListedSeat } from "../../state/seats.ts";
import { storedPlayer } from "../../state/summary.ts";
import { setTabSeat } from "../../state/tab.ts";
import { Icon } from "../../ui/icon.tsx";

interface RematchNoticeProps {
  seat: ListedSeat;
  onDismiss: () => void;
}

export function RematchNotice({ seat, onDismiss }: RematchNoticeProps): VNode {
  const name = isolate(playerName(storedPlayer(seat.game.opponent ?? "")));
  return (
    <div class="rematch-notice">
      <p role="alert">{t("games.rematchBegun", { name })}</p>
      <a href={roomPath(seat.room)} class="button primary" onClick={() => setTabSeat(seat)}>
        {t("games.goToRematch")}
      </a>
      <button class="quiet" aria-label={t("common.close")} onClick={onDismiss}>
        <Icon name="close" />
      </button>
    </div>
  );
}
