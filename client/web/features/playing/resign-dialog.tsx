/** Asks whether to give the game up. */
import type { VNode } from "preact";
import { Confirmation } from "../../components/confirmation.tsx";
import { t } from "../../i18n/format.ts";
import type { RoomProps } from "../../state/use-room.ts";

interface ResignDialogProps extends RoomProps {
  kind: "resign" | "callOff";
  onClose: () => void;
}

export function ResignDialog({ room, view, kind, onClose }: ResignDialogProps): VNode {
  return (
    <Confirmation
      question={t(`giveUp.${kind}.question`)}
      effect={view.tournament ? t("giveUp.inTournament", view.rules) : t(`giveUp.${kind}.effect`)}
      yes={t(`giveUp.${kind}.yes`)}
      command={() => room.resign()}
      onClose={onClose}
    />
  );
}
