/** The host removes an entrant, after being asked. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Standing } from "../../../../shared/protocol/tournament.ts";
import { Confirmation } from "../../components/confirmation.tsx";
import { isolate, t } from "../../i18n/format.ts";
import type { Followed } from "../../state/tournaments.ts";
import { Icon } from "../../ui/icon.tsx";

interface Removal {
  button: (row: Standing) => VNode | null;
  /** Apart from the rows, which move while the question is open. */
  dialog: VNode | null;
}

export function useRemoval({ tournament, view }: Followed): Removal {
  const [asked, setAsked] = useState<Standing | null>(null);
  const nameOf = ({ name }: Standing): string => isolate(name ?? t("standings.nameless"));
  const close = (): void => setAsked(null);
  return {
    button: (row) =>
      view.hosting && row.status !== "removed" ? (
        <button
          class="quiet"
          aria-haspopup="dialog"
          aria-label={t("hosting.remove", { name: nameOf(row) })}
          onClick={() => setAsked(row)}
        >
          <Icon name="close" />
        </button>
      ) : null,
    dialog: asked && (
      <Confirmation
        question={t("hosting.removeQuestion", { name: nameOf(asked) })}
        effect={t("hosting.removeEffect")}
        yes={t("hosting.removeYes")}
        no={t("hosting.no")}
        command={() => tournament.remove(asked.entrant).then(close)}
        onClose={close}
      />
    ),
  };
}
