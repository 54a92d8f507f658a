/** The line under the board being fired at: what to do next, and the button that fires. */
import type { TargetedMouseEvent, VNode } from "preact";
import { isMyTurn } from "../../../../shared/summary/due.ts";
import type { Cell, View } from "../../../sdk/index.ts";
import { nameCell } from "../../board/cell-name.ts";
import { t } from "../../i18n/format.ts";
import { Icon } from "../../ui/icon.tsx";
import type { Aiming } from "./use-aiming.ts";

export function FireBar({ view, aiming }: { view: View; aiming: Aiming }): VNode {
  const isSalvo = view.rules.turnRule === "salvo";
  const canFire = aiming.ready && aiming.cells.length === view.shotsDue;
  const notice = aiming.problem ?? noticeOf(view, aiming);

  function fire({ currentTarget }: TargetedMouseEvent<HTMLElement>): void {
    if (!canFire) return;
    const cell = currentTarget.closest("section")?.querySelector('[role="grid"] [tabindex="0"]');
    if (cell instanceof HTMLElement) cell.focus({ preventScroll: true });
    aiming.fire();
  }

  return (
    <div class="fire-bar">
      <p>
        <span role="status" class={aiming.problem ? "problem" : undefined}>
          {notice}
        </span>
        {!notice && <span class="muted">{hintOf(view, aiming)}</span>}
      </p>
      {(isSalvo || (canFire && !aiming.pending)) && (
        <button class={canFire ? "primary" : undefined} aria-disabled={!canFire} onClick={fire}>
          <Icon name="target" />
          {isSalvo ? t("fire.salvo") : t("fire.button")}
        </button>
      )}
    </div>
  );
}

/** What a screen reader must hear too. */
function noticeOf(view: View, { refused, cells, ready }: Aiming): string {
  if (!ready) return "";
  if (!refused) {
    const isSalvo = view.rules.turnRule === "salvo";
    if (isSalvo && cells.length > 0) return aimedOf(view, cells);
    return cells[0] ? t("fire.aimed", { cell: nameCell(cells[0], view.rules.size) }) : "";
  }
  const cell = nameCell(refused.cell, view.rules.size);
  return t(`fire.refused.${refused.obstacle}`, { cell });
}

function hintOf(view: View, { pending, cells }: Aiming): string {
  const isSalvo = view.rules.turnRule === "salvo";
  if (pending && cells[0]) {
    return isSalvo
      ? t("fire.firingSalvo")
      : t("fire.firing", { cell: nameCell(cells[0], view.rules.size) });
  }
  if (!isMyTurn(view)) return "";
  return isSalvo ? aimedOf(view, cells) : t("fire.choose");
}

function aimedOf({ shotsDue }: View, cells: Cell[]): string {
  return t("fire.salvoAimed", { aimed: cells.length, shotsDue });
}
