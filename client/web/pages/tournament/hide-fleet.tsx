/** The host of a race arranges its fleet, in the editor that players use. */
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { PendingCode } from "../../components/notices.tsx";
import { useImport } from "../../components/use-import.ts";
import type { FleetEditor } from "../../features/placing/placing.tsx";
import { t } from "../../i18n/format.ts";
import type { Followed } from "../../state/tournaments.ts";
import { Icon } from "../../ui/icon.tsx";

const loadEditor = (): Promise<typeof FleetEditor> =>
  import("../../features/placing/placing.tsx").then((module) => module.FleetEditor);

export function HideFleet({ followed, onDone }: { followed: Followed; onDone: () => void }): VNode {
  const { tournament, view } = followed;
  const editor = useImport(loadEditor);
  const isPlaced = useRef(false);
  if (editor.state !== "ready") return <PendingCode state={editor.state} />;
  return (
    <div class="stack tournament-fleet">
      <div class="row">
        <button autofocus class="quiet" onClick={onDone}>
          <Icon name="previous" />
          {t("hosting.back")}
        </button>
        <p class="muted">{t("hosting.keepHidden")}</p>
      </div>
      <editor.value
        fleet={{ code: view.code, seat: null, rules: view.rules, isPlaced: () => isPlaced.current }}
        place={async (ships) => {
          await tournament.place({ ships });
          isPlaced.current = true;
          onDone();
        }}
      />
    </div>
  );
}
