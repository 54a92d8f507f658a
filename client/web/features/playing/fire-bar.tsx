/** The line under the board being fired at: what to do next, and the button that fires. */
import type { TargetedMouseEvent, VNode } from "preact";
import type { Cell, View } from "../../../sdk/index.ts";
import { counted } from "../../i18n/wording.ts";
import { nameCell } from "../../state/preferences.ts";
import { isMyTurn } from "../../state/turn.ts";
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
          {isSalvo ? "Fire the salvo" : "Fire"}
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
    return cells[0] ? `Aimed at ${nameCell(cells[0], view.rules.size)}. Tap again to fire.` : "";
  }
  const cell = nameCell(refused.cell, view.rules.size);
  return {
    tried: `You have already tried ${cell}.`,
    water: `No ship can be at ${cell}: ships may not touch.`,
    full: "Every shot is aimed. Choose one again to take it back.",
  }[refused.obstacle];
}

function hintOf(view: View, { pending, cells }: Aiming): string {
  const isSalvo = view.rules.turnRule === "salvo";
  if (pending && cells[0]) {
    return isSalvo ? "Firing the salvo…" : `Firing at ${nameCell(cells[0], view.rules.size)}…`;
  }
  if (!isMyTurn(view)) return "";
  return isSalvo ? aimedOf(view, cells) : "Choose a cell to fire at.";
}

function aimedOf({ shotsDue }: View, cells: Cell[]): string {
  return `${cells.length} of ${counted(shotsDue, "shot")} aimed`;
}
