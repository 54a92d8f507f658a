/** The line under a hunt of the computer's fleet: the switch of cheat mode, and the mark it leaves. */
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { View } from "../../../sdk/index.ts";
import { Dialog } from "../../components/dialog.tsx";
import { Problem } from "../../components/notices.tsx";
import { MARK } from "../../i18n/wording.ts";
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
          {peek.ships ? "Hide ships" : "Show ships"}
        </button>
      )}
      {hunter.peeked && <p class="muted">{MARK}</p>}
      <Problem text={peek.problem} />
      {isAsking && (
        <Dialog title="Show the computer's ships?" onClose={close}>
          <p>This game will be marked for good, and everyone who looks at it will see the mark.</p>
          <div class="row">
            <button autofocus onClick={close}>
              Keep hunting
            </button>
            <button class="danger" onClick={confirm}>
              Yes, show them
            </button>
          </div>
        </Dialog>
      )}
    </div>
  );
}
