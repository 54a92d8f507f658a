/** How the computer chooses its shots. */
import { cellAt, type Cell } from "../game/cell.ts";
import type { Random } from "../game/random.ts";
import type { Seat } from "../game/seat.ts";
import type { BotLevel, View } from "../protocol/view.ts";
import { selectTargets, type TargetingStrategy } from "./targeting/strategy.ts";
import { easyStrategy, mediumStrategy } from "./targeting/hunt-target.ts";
import { expertStrategy } from "./targeting/expert.ts";
import { gridOf } from "./model/target-grid.ts";
import { knowledgeOf } from "./knowledge.ts";

export const STRATEGIES: Readonly<Record<BotLevel, TargetingStrategy>> = {
  easy: easyStrategy,
  medium: mediumStrategy,
  expert: expertStrategy,
};

/** `view.shotsDue` distinct untried cells for `seat`, from public knowledge and in bounded time. */
export function chooseShots(level: BotLevel, view: View, seat: Seat, random: Random): Cell[] {
  const grid = gridOf(knowledgeOf(view, seat));
  return selectTargets(STRATEGIES[level], grid, view.shotsDue, random).map((cell) =>
    cellAt(cell, grid.size),
  );
}
