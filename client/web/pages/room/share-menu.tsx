/** The Share button. The code for its links is loaded when it is pressed. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { isFull } from "../../../../shared/summary/players.ts";
import type { View } from "../../../sdk/index.ts";
import { Dialog } from "../../components/dialog.tsx";
import { useImport } from "../../components/use-import.ts";
import { t } from "../../i18n/format.ts";
import { tabSecret } from "../../state/tab.ts";
import { Icon } from "../../ui/icon.tsx";
import { LoadFailure, loadLinks } from "./share.tsx";

export function ShareMenu({ view }: { view: View }): VNode | null {
  const [isOpen, setOpen] = useState(false);
  const links = useImport(isOpen ? loadLinks : null);
  const secret = view.you === null ? null : tabSecret(view.room);
  if (!secret && !(view.watchable && isFull(view))) return null;
  return (
    <>
      <button class="quiet" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <Icon name="link" />
        {t("share.button")}
      </button>
      {isOpen && (
        <Dialog title={t("share.title")} onClose={() => setOpen(false)}>
          {links.state === "ready" && <links.value.ShareLinks view={view} secret={secret} />}
          {links.state === "loading" && <p role="status">{t("common.loading")}</p>}
          {links.state === "failed" && <LoadFailure />}
        </Dialog>
      )}
    </>
  );
}
