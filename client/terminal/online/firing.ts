/** Firing, and aiming a salvo over several lines. */
import { cellIndex, cellName } from "../../../shared/game/cell.ts";
import { isAwaited, mustPlace } from "../../../shared/summary/due.ts";
import type { Cell, View } from "../../sdk/index.ts";
import { readCells } from "./cells.ts";
import { InputError, WRONG_ARGUMENTS, type Context } from "./context.ts";
import { counted } from "./wording.ts";

export async function fire(context: Context, words: string[]): Promise<void> {
  const { room } = context;
  const { rules, you } = room.view;
  if (rules.mode === "hunt" && you === 0) {
    throw new InputError("Only the hunter fires.");
  }
  const cells = readCells(words, rules.size);
  if (cells.length > 1 && rules.turnRule !== "salvo") throw new InputError(WRONG_ARGUMENTS);
  if (mustPlace(room.view)) throw new InputError('Place your fleet and type "ready" first.');
  if (context.isScript) await waitForTurn(context);

  const { view } = room;
  if (view.phase === "ended") return;
  if (view.phase === "placing") throw new InputError("Firing has not begun yet.");
  if (view.turn !== you) throw new InputError("It is not your turn.");
  const aimed = [...context.aimed, ...cells];
  checkAim(view, aimed, context.aimed.length);
  if (aimed.length < view.shotsDue) aimAt(context, aimed);
  else await room.fire(aimed);
}

export function takeBackAim(context: Context): void {
  if (context.aimed.length === 0) throw new InputError("There is nothing to undo.");
  aimAt(context, context.aimed.slice(0, -1));
}

/** Also ends when the game does, which is all that a hider or a spectator can wait for. */
export async function waitForTurn({ room }: Context): Promise<void> {
  await room.until((view) => view.phase === "ended" || isAwaited(view));
}

function checkAim({ rules, you, seats, shotsDue }: View, aimed: Cell[], earlier: number): void {
  const chosen = new Set(aimed.map((cell) => cellIndex(cell, rules.size)));
  const shots = you === null ? [] : (seats[you]?.shots ?? []);
  if (shots.some((shot) => chosen.has(cellIndex(shot, rules.size)))) {
    throw new InputError("Coordinates previously fired upon.");
  }
  if (chosen.size < aimed.length) throw new InputError("A salvo aims at each cell only once.");
  if (aimed.length > shotsDue) {
    throw new InputError(`This salvo has only ${counted(shotsDue - earlier, "shot")} left.`);
  }
}

function aimAt(context: Context, cells: Cell[]): void {
  const { rules, shotsDue } = context.room.view;
  context.aimed = cells;
  const names = cells.map((cell) => cellName(cell, rules.size)).join("; ") || "nothing";
  context.print(`Aiming at ${names}. Choose ${counted(shotsDue - cells.length, "more cell")}.`);
}
