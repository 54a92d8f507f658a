/** The line under the board being fired at: what to do next, and the button that fires. */
import type { TargetedMouseEvent, VNode } from "preact";
import type { View } from "../../../sdk/index.ts";
import { t } from "../../i18n/format.ts";
import { Icon } from "../../ui/icon.tsx";
import { describeMissedTurn, describeUnfired, hintOf, noticeOf } from "./fire-wording.ts";
import type { Aiming } from "./use-aiming.ts";

export function FireBar({ view, aiming }: { view: View; aiming: Aiming }): VNode {
  const isSalvo = view.rules.turnRule === "salvo";
  const canFire = aiming.ready && aiming.cells.length === view.shotsDue;
  const problem = aiming.unfired && describeUnfired(view, aiming.unfired);
  const notice = problem ?? noticeOf(view, aiming);
  const missed = aiming.pending.length === 0 && describeMissedTurn(view);

  function fire({ currentTarget }: TargetedMouseEvent<HTMLElement>): void {
    if (!canFire) return;
    const cell = currentTarget.closest("section")?.querySelector('[role="grid"] [tabindex="0"]');
    if (cell instanceof HTMLElement) cell.focus({ preventScroll: true });
    aiming.fire();
  }

  return (
    <div class="fire-bar">
      <p>
        <span role="status" class={problem ? "problem" : undefined}>
          {notice}
        </span>
        {!notice && (
          <span class={missed ? "problem" : "muted"}>{missed || hintOf(view, aiming)}</span>
        )}
      </p>
      {(isSalvo || canFire) && (
        <button class={canFire ? "primary" : undefined} aria-disabled={!canFire} onClick={fire}>
          <Icon name="target" />
          {isSalvo ? t("fire.salvo") : t("fire.button")}
        </button>
      )}
    </div>
  );
}
