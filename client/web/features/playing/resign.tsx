/** Gives the game up, after asking. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../../components/dialog.tsx";
import { Problem } from "../../components/notices.tsx";
import { useAction } from "../../components/use-action.ts";
import { t } from "../../i18n/format.ts";
import type { RoomProps } from "../../state/use-room.ts";
import { Icon } from "../../ui/icon.tsx";

export function Resign({ room, view }: RoomProps): VNode {
  const resigning = useAction();
  // The question lapses when firing begins, since the same answer would then lose the game.
  const [askedIn, setAskedIn] = useState<string | null>(null);
  const kind = view.phase === "firing" ? "resign" : "callOff";
  const close = (): void => setAskedIn(null);

  return (
    <>
      <button class="quiet" aria-haspopup="dialog" onClick={() => setAskedIn(view.phase)}>
        <Icon name="flag" />
        {t(`giveUp.${kind}.button`)}
      </button>
      {askedIn === view.phase && (
        <Dialog title={t(`giveUp.${kind}.question`)} onClose={close}>
          <p>{t(`giveUp.${kind}.effect`)}</p>
          <Problem text={resigning.problem} />
          <div class="row">
            <button autofocus onClick={close}>
              {t("giveUp.no")}
            </button>
            <button
              class="danger"
              aria-disabled={resigning.busy}
              onClick={() => resigning.run(() => room.resign())}
            >
              {t(`giveUp.${kind}.yes`)}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
