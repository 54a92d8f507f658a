/** Gives the game up, after asking. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Problem } from "../../components/notices.tsx";
import { useImport } from "../../components/use-import.ts";
import { t } from "../../i18n/format.ts";
import { status } from "../../state/session.ts";
import type { RoomProps } from "../../state/use-room.ts";
import { Icon } from "../../ui/icon.tsx";
import type * as Question from "./resign-dialog.tsx";

const loadDialog = (): Promise<typeof Question> => import("./resign-dialog.tsx");

export function Resign({ room, view }: RoomProps): VNode {
  // The question lapses when firing begins, since the same answer would then lose the game.
  const [askedIn, setAskedIn] = useState<string | null>(null);
  const isAsking = askedIn === view.phase;
  const isFiring = view.phase === "firing";
  const kind = isFiring || view.tournament ? "resign" : "callOff";
  // Fetched as firing begins, so that a player can resign while the connection is lost.
  const dialog = useImport(isAsking || (isFiring && status.value === "online") ? loadDialog : null);

  return (
    <>
      <button class="quiet" aria-haspopup="dialog" onClick={() => setAskedIn(view.phase)}>
        <Icon name="flag" />
        {kind === "resign" ? t("giveUp.resign.button") : t("giveUp.callOff.button")}
      </button>
      {isAsking && dialog.state === "ready" && (
        <dialog.value.ResignDialog
          room={room}
          view={view}
          kind={kind}
          onClose={() => setAskedIn(null)}
        />
      )}
      {isAsking && dialog.state === "failed" && <Problem text={t("app.loadFailedText")} />}
    </>
  );
}
