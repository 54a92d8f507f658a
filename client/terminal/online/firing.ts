/** Firing, and aiming a salvo over several lines. */
import { cellIndex, cellName } from "../../../shared/game/cell.ts";
import { opponentOf } from "../../../shared/game/seat.ts";
import { isAwaited, mustPlace } from "../../../shared/summary/due.ts";
import { BattleshipError, type Cell, type Room, type View } from "../../sdk/index.ts";
import { readCells } from "./cells.ts";
import { InputError, WRONG_ARGUMENTS, type Context } from "./context.ts";
import { counted } from "./wording.ts";

const TOO_LATE = "Too late: your time ran out first.";

/** `typedAt` is the view that the player had when they entered the line. */
export async function fire(context: Context, words: string[], typedAt: View): Promise<void> {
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
  if (view.phase === "ended") throw new InputError("The game is over.");
  if (view.phase === "placing") throw new InputError("Firing has not begun yet.");
  const notFired = `Not fired: ${namesOf(cells, view)}.`;
  if (!context.isScript) {
    if (clockFiredSince(typedAt, view)) throw new InputError(`${TOO_LATE} ${notFired}`);
    if (opponentFiredSince(typedAt, view)) {
      throw new InputError(`That was typed before your opponent's shot. ${notFired}`);
    }
    if (view.turn !== you) throw new InputError(describeWrongTurn(view, notFired));
  }
  const aimed = [...context.aimed, ...cells];
  checkAim(view, aimed, context.aimed.length);
  if (aimed.length < view.shotsDue) aimAt(context, aimed);
  else await sendShots(room, aimed);
}

async function sendShots(room: Room, cells: Cell[]): Promise<void> {
  const before = room.view;
  try {
    await room.fire(cells);
  } catch (error) {
    const isRefusal = error instanceof BattleshipError && error.code !== "closed";
    const isLate = clockFiredSince(before, room.view) || room.view.reason === "timeout";
    if (!isRefusal || !isLate) throw error;
    throw new InputError(`${TOO_LATE} Not fired: ${namesOf(cells, before)}.`);
  }
}

function describeWrongTurn({ you, seats }: View, notFired: string): string {
  const wasTimedOut = you !== null && seats[you]?.shots.at(-1)?.auto;
  return `${wasTimedOut ? TOO_LATE : "It is not your turn."} ${notFired}`;
}

function clockFiredSince({ room, seq }: View, view: View): boolean {
  const shots = view.you === null || room !== view.room ? [] : view.seats[view.you]?.shots;
  return shots?.some((shot) => shot.auto && shot.seq > seq) ?? false;
}

function opponentFiredSince({ room, seq }: View, view: View): boolean {
  const last = view.you === null ? undefined : view.seats[opponentOf(view.you)]?.shots.at(-1);
  return last !== undefined && (room !== view.room || last.seq > seq);
}

export function namesOf(cells: Cell[], { rules }: View): string {
  return cells.map((cell) => cellName(cell, rules.size)).join("; ");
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
  const { view } = context.room;
  context.aimed = cells;
  const names = namesOf(cells, view) || "nothing";
  context.print(
    `Aiming at ${names}. Choose ${counted(view.shotsDue - cells.length, "more cell")}.`,
  );
}
