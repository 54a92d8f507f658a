/** A button that reports an account's name or a tournament's title, and can block the account. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../i18n/format.ts";
import { account } from "../state/account.ts";
import { Icon } from "../ui/icon.tsx";
import { Dialog } from "./dialog.tsx";
import { BlockToggle, ReportChoice } from "./report.tsx";

export function ReportText({ of }: { of: { name: string } | { tournament: string } }): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button class="quiet" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <Icon name="warning" />
        {t("report.open")}
      </button>
      {isOpen && (
        <Dialog title={t("report.title")} onClose={() => setOpen(false)}>
          <p class="muted">{t("report.lead")}</p>
          <ReportChoice report={{ ...of, kind: "name" }}>
            {"name" in of ? t("report.name") : t("report.tournament")}
          </ReportChoice>
          {"name" in of && account.value && <BlockToggle player={of} />}
        </Dialog>
      )}
    </>
  );
}
