/** The fleet being placed, as the board draws it. */
import { cellIndex, neighboursOf, type Cell } from "../../../../shared/game/cell.ts";
import { cellsOf } from "../../../../shared/game/ship.ts";
import { fleetPicture, type DrawnShip, type Picture } from "../../board/picture.ts";
import type { Editor } from "./editor.ts";
import { findObstacle } from "./geometry.ts";

/** How far around a held ship the others' margins are marked. 500 margins would slow a drag. */
const MARGIN_REACH_CELLS = 20;

export function editorPicture(editor: Editor): Picture {
  const { rules, ships, held, selected } = editor;
  const resting = ships
    .map((ship, index): DrawnShip => ({
      ...ship,
      look: index === selected ? "selected" : "afloat",
    }))
    .filter((_, index) => index !== held?.index || held.by === "press");
  if (!held || held.by === "press") return fleetPicture(rules.size, resting);

  const look = findObstacle(editor, held.index, held.preview) ? "misplaced" : "held";
  // Last, so that it passes over the others.
  const picture = fleetPicture(rules.size, [...resting, { ...held.preview, look }]);
  const isNear = ({ row, col }: Cell): boolean =>
    Math.max(Math.abs(row - held.preview.row), Math.abs(col - held.preview.col)) <=
    MARGIN_REACH_CELLS;
  const margins = rules.touching ? [] : resting.filter(isNear).flatMap(cellsOf);
  for (const cell of margins.flatMap((own) => neighboursOf(own, rules.size))) {
    const index = cellIndex(cell, rules.size);
    if (!picture.marks.has(index)) picture.marks.set(index, "water");
  }
  return picture;
}
