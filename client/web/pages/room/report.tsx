/** The button that opens a room's reporting and blocking, whose code is loaded then. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { isRace } from "../../../../shared/summary/players.ts";
import type { View } from "../../../sdk/index.ts";
import { onDemand } from "../../components/on-demand.tsx";
import { t } from "../../i18n/format.ts";
import { hasAccounts } from "../../state/account.ts";
import { Icon } from "../../ui/icon.tsx";

const ReportDialog = onDemand(async () => (await import("./report-dialog.tsx")).ReportDialog);

export function ReportButton({ view }: { view: View }): VNode | null {
  const [isOpen, setOpen] = useState(false);
  const hasOther = view.seats.some((each, seat) => seat !== view.you && each?.bot === null);
  if (!hasAccounts.value || !hasOther || (isRace(view) && view.you !== null)) return null;
  return (
    <>
      <button class="quiet" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <Icon name="warning" />
        {t("report.open")}
      </button>
      {isOpen && <ReportDialog view={view} onClose={() => setOpen(false)} />}
    </>
  );
}
