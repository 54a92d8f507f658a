/** Moves hosting to another device: the link on the old one, and the question on the new one. */
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { tournamentPath } from "../../../../shared/protocol/tournament-link.ts";
import { Dialog } from "../../components/dialog.tsx";
import { LinkField } from "../../components/link-field.tsx";
import { Problem } from "../../components/notices.tsx";
import { useAction } from "../../components/use-action.ts";
import { t } from "../../i18n/format.ts";
import type { Followed } from "../../state/tournaments.ts";

interface MoveProps {
  followed: Followed;
  onClose: () => void;
}

export function MoveHosting({ followed: { tournament }, onClose }: MoveProps): VNode {
  const [key, setKey] = useState<string | null>(null);
  const action = useAction();
  useEffect(() => action.run(async () => setKey(await tournament.makeHostKey())), []);
  return (
    <Dialog title={t("hosting.moveTitle")} onClose={onClose}>
      <p>{t("hosting.moveText")}</p>
      {key !== null && (
        <LinkField label={t("hosting.link")} path={tournamentPath(tournament.code, key)} />
      )}
      <Problem text={action.problem} />
    </Dialog>
  );
}

/** It asks first, since the key works once, and a chat app may open a link by itself. */
export function TakeOver({ followed, hostKey, onClose }: MoveProps & { hostKey: string }): VNode {
  const action = useAction();
  const accept = (): Promise<void> => followed.tournament.takeOver(hostKey).then(onClose);
  return (
    <Dialog title={t("hosting.takeTitle")} onClose={onClose}>
      <p>{t("hosting.takeText")}</p>
      <Problem text={action.problem} />
      <button
        autofocus
        class="primary"
        aria-disabled={action.busy}
        onClick={() => action.run(accept)}
      >
        {t("hosting.take")}
      </button>
    </Dialog>
  );
}
