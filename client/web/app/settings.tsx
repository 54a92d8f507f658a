/** The header's button for the player's settings, and the dialog that it opens. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../components/dialog.tsx";
import { Problem } from "../components/notices.tsx";
import { useImport } from "../components/use-import.ts";
import { t } from "../i18n/format.ts";
import { Icon } from "../ui/icon.tsx";
import type { SettingsForm } from "./settings-form.tsx";

const loadForm = (): Promise<typeof SettingsForm> =>
  import("./settings-form.tsx").then((module) => module.SettingsForm);

export function Settings(): VNode {
  const [open, setOpen] = useState(false);
  const form = useImport(open ? loadForm : null);
  return (
    <>
      <button
        class="quiet"
        aria-label={t("settings.title")}
        title={t("settings.title")}
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        <Icon name="settings" />
      </button>
      {open && form.state !== "loading" && (
        <Dialog title={t("settings.title")} onClose={() => setOpen(false)}>
          {form.state === "ready" && <form.value />}
          {form.state === "failed" && <Problem text={t("app.loadFailedText")} />}
        </Dialog>
      )}
    </>
  );
}
