/** A shot of a replay in words. */
import { SHIP_TITLES } from "../../../../shared/game/ship.ts";
import type { View } from "../../../sdk/index.ts";
import { subjectOf } from "../../i18n/wording.ts";
import { nameCell } from "../../state/preferences.ts";
import type { Move } from "./timeline.ts";

export function describeMove(view: View, move: Move | undefined): string {
  if (!move) return "Before the first shot.";
  const { seat, shot, sunk } = move;
  const who = `${subjectOf(view, seat)}${shot.auto ? " ran out of time and" : ""}`;
  const ship = sunk && (sunk.name ? `the ${SHIP_TITLES[sunk.name]}` : `a ship of ${sunk.length}`);
  const result = ship ? `sunk ${ship}` : shot.result;
  return `${who} fired at ${nameCell(shot, view.rules.size)}: ${result}.`;
}
