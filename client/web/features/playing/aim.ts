/** What choosing a cell means: aiming, firing, or a refusal that costs no turn. */
import { cellAt, cellIndex, type Cell } from "../../../../shared/game/cell.ts";
import type { View } from "../../../../shared/protocol/view.ts";

export type Means = "mouse" | "touch" | "keyboard";
export type Obstacle = "tried" | "water" | "full";
export type Choice = { aimed: Cell[]; fire: boolean } | { obstacle: Obstacle };

export interface AimContext {
  view: Pick<View, "rules" | "shotsDue">;
  /** The marks of the board being fired at, by cell index. A cell with none is worth a shot. */
  marks: ReadonlyMap<number, string>;
  aimed: Cell[];
}

export function choose({ view, marks, aimed }: AimContext, cell: Cell, means: Means): Choice {
  const { rules, shotsDue } = view;
  const others = aimed.filter(({ row, col }) => row !== cell.row || col !== cell.col);
  const isAimed = others.length < aimed.length;
  const mark = marks.get(cellIndex(cell, rules.size));
  // Late in a game a salvo can have more shots than there are cells worth one.
  const hasSpareShots = rules.size ** 2 - marks.size < shotsDue;
  if (mark === "water" && !hasSpareShots) return { obstacle: "water" };
  if (mark && mark !== "water") return { obstacle: "tried" };
  if (rules.turnRule !== "salvo") return { aimed: [cell], fire: isAimed || means !== "touch" };
  if (isAimed) return { aimed: others, fire: false };
  return aimed.length < shotsDue ? { aimed: [...aimed, cell], fire: false } : { obstacle: "full" };
}

/** An aim as it is kept over a reload. `fired` tells the turn that it belongs to. */
export function writeAim(fired: number, cells: Cell[], size: number): string {
  return cells.length === 0 ? "" : [fired, ...cells.map((cell) => cellIndex(cell, size))].join();
}

/** An aim lasts for one turn, even if the clock or another tab ends that turn. */
export function readAim(text: string, fired: number, size: number): Cell[] {
  const [turn, ...indexes] = text.split(",").map(Number);
  if (turn !== fired) return [];
  return [...new Set(indexes)]
    .filter((index) => Number.isInteger(index) && index >= 0 && index < size ** 2)
    .map((index) => cellAt(index, size));
}
