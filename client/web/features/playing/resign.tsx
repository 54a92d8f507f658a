/** Gives the game up, after asking. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../i18n/format.ts";
import type { RoomProps } from "../../state/use-room.ts";
import { Icon } from "../../ui/icon.tsx";
import { Confirmation } from "../../components/confirmation.tsx";

export function Resign({ room, view }: RoomProps): VNode {
  // The question lapses when firing begins, since the same answer would then lose the game.
  const [askedIn, setAskedIn] = useState<string | null>(null);
  const kind = view.phase === "firing" || view.tournament ? "resign" : "callOff";

  return (
    <>
      <button class="quiet" aria-haspopup="dialog" onClick={() => setAskedIn(view.phase)}>
        <Icon name="flag" />
        {t(`giveUp.${kind}.button`)}
      </button>
      {askedIn === view.phase && (
        <Confirmation
          question={t(`giveUp.${kind}.question`)}
          effect={
            view.tournament ? t("giveUp.inTournament", view.rules) : t(`giveUp.${kind}.effect`)
          }
          yes={t(`giveUp.${kind}.yes`)}
          command={() => room.resign()}
          onClose={() => setAskedIn(null)}
        />
      )}
    </>
  );
}
