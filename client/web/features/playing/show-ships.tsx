/** The line under a hunt of the computer's fleet: the switch of cheat mode, and the mark it leaves. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { View } from "../../../sdk/index.ts";
import { Dialog } from "../../components/dialog.tsx";
import { Problem } from "../../components/notices.tsx";
import { t } from "../../i18n/format.ts";
import { Icon } from "../../ui/icon.tsx";
import type { Peek } from "./use-peek.ts";

export function ShowShips({ view, peek }: { view: View; peek: Peek }): VNode | null {
  const [isAsking, setAsking] = useState(false);
  const [hider, hunter] = view.seats;
  if (view.rules.mode !== "hunt" || !hider?.bot || !hunter) return null;
  const close = (): void => setAsking(false);

  function toggle(): void {
    if (peek.ships) peek.hide();
    else if (hunter?.peeked) peek.show();
    else setAsking(true);
  }

  function confirm(): void {
    close();
    peek.show();
  }

  return (
    <div class="show-ships">
      {view.you !== null && (
        <button aria-disabled={peek.busy} onClick={toggle}>
          <Icon name="eye" />
          {peek.ships ? t("peek.hide") : t("peek.show")}
        </button>
      )}
      {hunter.peeked && <p class="muted">{t("peek.marked")}</p>}
      <Problem text={peek.problem} />
      {isAsking && (
        <Dialog title={t("peek.question")} onClose={close}>
          <p>{t("peek.effect")}</p>
          <div class="row">
            <button autofocus onClick={close}>
              {t("peek.no")}
            </button>
            <button class="danger" onClick={confirm}>
              {t("peek.yes")}
            </button>
          </div>
        </Dialog>
      )}
    </div>
  );
}
