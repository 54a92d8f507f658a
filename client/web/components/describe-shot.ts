/** A shot in words, for a game and for its replay. */
import type { ResolvedShot } from "../../../shared/summary/shots.ts";
import type { View } from "../../sdk/index.ts";
import { nameCell } from "../board/cell-name.ts";
import { t } from "../i18n/format.ts";
import { subjectOf, shipValues } from "../i18n/names.ts";

export type DescribedShot = Pick<ResolvedShot, "row" | "col" | "result" | "ship">;

/** Such as `D3: hit`. */
export function describeShot(shot: DescribedShot, size: number): string {
  const { result, ship } = shot;
  const cell = nameCell(shot, size);
  return ship
    ? t("shot.sunk", { cell, ...shipValues(ship.name, ship.length) })
    : t("shot.result", { cell, result });
}

/** The shot at a replay's position. There is none at position 0. */
export function describeMove(view: View, move: ResolvedShot | undefined): string {
  if (!move) return t("replay.start");
  const values = { ...subjectOf(view, move.seat), shots: describeShot(move, view.rules.size) };
  return t(move.auto ? "shot.timedOut" : "shot.fired", values);
}
