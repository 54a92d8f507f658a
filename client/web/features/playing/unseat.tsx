/** Lets the host free the guest's seat, after asking. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { opponentOf } from "../../../../shared/game/seat.ts";
import { t } from "../../i18n/format.ts";
import { isolatedName } from "../../i18n/names.ts";
import type { RoomProps } from "../../state/use-room.ts";
import { Confirmation } from "../../components/confirmation.tsx";

export function Unseat({ room, view }: RoomProps): VNode {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <button aria-haspopup="dialog" onClick={() => setAsking(true)}>
        {t("unseat.button")}
      </button>
      {isAsking && (
        <Confirmation
          question={t("unseat.question")}
          effect={t("unseat.effect", { name: isolatedName(view, opponentOf(view.you ?? 0)) })}
          yes={t("unseat.yes")}
          command={() => room.unseat()}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
