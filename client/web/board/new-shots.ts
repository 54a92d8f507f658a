/** Which shots have just arrived, as opposed to being loaded, caught up with or jumped to. */
import { cellIndex, type Cell } from "../../../shared/game/cell.ts";
import type { Mark, Picture } from "./picture.ts";

/** The latest shots that are new, provided that no other shot came with them. */
export function newShotsBetween(before: Picture, after: Picture): Cell[] {
  const fresh = (after.latest ?? []).filter(
    (cell) => !isShot(before.marks.get(cellIndex(cell, before.size))),
  );
  return fresh.length > 0 && countShots(after) - countShots(before) === fresh.length ? fresh : [];
}

function isShot(mark: Mark | undefined): boolean {
  return mark === "miss" || mark === "hit" || mark === "sunk";
}

function countShots({ marks }: Picture): number {
  return [...marks.values()].filter(isShot).length;
}
