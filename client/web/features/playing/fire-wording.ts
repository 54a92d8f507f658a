/** What the fire bar says. */
import { isMyTurn } from "../../../../shared/summary/due.ts";
import type { Cell, View } from "../../../sdk/index.ts";
import { nameCell } from "../../board/cell-name.ts";
import { describeError } from "../../components/refusals.ts";
import { formatList, joinSentences, t } from "../../i18n/format.ts";
import type { Unfired } from "./shot-queue.ts";
import type { Aiming } from "./use-aiming.ts";
import { lastChanceOf } from "./wording.ts";

/** Why chosen shots were not fired. */
export function describeUnfired(view: View, unfired: Unfired): string {
  const cells = nameCells(view, unfired.cells);
  if (unfired.cause !== "refused") return t(`fire.unfired.${unfired.cause}`, { cells });
  const shots = view.seats[view.you ?? 0]?.shots ?? [];
  return shots.some(({ auto, seq }) => auto && seq > unfired.afterSeq)
    ? joinSentences(t("fire.unfired.late", { cells }), lastChanceOf(view))
    : joinSentences(t("fire.unfired.refused", { cells }), describeError(unfired.error));
}

/** What a screen reader must hear too. */
export function noticeOf(view: View, { refused, cells, ready, wasHurried }: Aiming): string {
  if (wasHurried) return t("fire.hurried");
  if (!ready) return "";
  if (refused)
    return t(`fire.refused.${refused.obstacle}`, { cell: nameCells(view, [refused.cell]) });
  if (cells.length === 0) return "";
  return view.rules.turnRule === "salvo"
    ? aimedOf(view, cells)
    : t("fire.aimed", { cell: nameCells(view, cells) });
}

/** Empty unless the clock fired the viewer's latest turn. */
export function describeMissedTurn(view: View): string {
  const last = view.seats[view.you ?? 0]?.shots.at(-1);
  return last?.auto ? joinSentences(t("fire.byClock"), lastChanceOf(view)) : "";
}

export function hintOf(view: View, { pending, cells }: Aiming): string {
  const isSalvo = view.rules.turnRule === "salvo";
  if (pending.length > 0) {
    if (isSalvo) return t("fire.firingSalvo");
    const cell = nameCells(view, pending.slice(0, 1));
    return t("fire.firing", { cell, queued: pending.length - 1 });
  }
  if (!isMyTurn(view)) return "";
  return isSalvo ? aimedOf(view, cells) : t("fire.choose");
}

function aimedOf({ shotsDue }: View, cells: Cell[]): string {
  return t("fire.salvoAimed", { aimed: cells.length, shotsDue });
}

function nameCells({ rules }: View, cells: Cell[]): string {
  return formatList(
    cells.map((cell) => nameCell(cell, rules.size)),
    "conjunction",
  );
}
