/** Placing a fleet by hand: a draft that grows ship by ship, and is sent when it is ready. */
import { randomInt } from "node:crypto";
import { hasLetteredColumns } from "../../../shared/game/cell.ts";
import { checkFleet } from "../../../shared/game/fleet.ts";
import { listLengths } from "../../../shared/game/list-lengths.ts";
import { randomFleet } from "../../../shared/game/placement.ts";
import { hidesFleet } from "../../../shared/game/rules.ts";
import type { Direction } from "../../../shared/game/ship.ts";
import type { Result } from "../../../shared/core/result.ts";
import { mustPlace } from "../../../shared/summary/due.ts";
import type { Ship, View } from "../../sdk/index.ts";
import { drawBoards, isDrawnUnasked } from "./boards.ts";
import { readCell } from "./cells.ts";
import { InputError, WRONG_ARGUMENTS, type Context } from "./context.ts";

const DIRECTION_WORDS: [Direction, RegExp][] = [
  ["E", /^(e|east|right|across|h|horizontal)$/],
  ["S", /^(s|south|down|v|vertical)$/],
  ["W", /^(w|west|left)$/],
  ["N", /^(n|north|up)$/],
];

export function readDirection(word: string): Direction | undefined {
  return DIRECTION_WORDS.find(([, pattern]) => pattern.test(word))?.[0];
}

export function placeShip(context: Context, words: string[]): void {
  const { rules } = placingView(context);
  const [cell, [way, typedLength, ...extra]] = readCell(words, rules.size);
  if (way === undefined || extra.length > 0) throw new InputError(WRONG_ARGUMENTS);
  const direction = readDirection(way);
  if (!direction) throw new InputError("The direction must be right, down, left or up.");
  const ship = { ...cell, direction, length: chooseLength(context, typedLength) };
  setDraft(context, valueOf(checkFleet([...context.draft, ship], { ...rules, fleet: "any" })));
}

export function placeAtRandom(context: Context): void {
  setDraft(context, valueOf(randomFleet(placingView(context).rules, (bound) => randomInt(bound))));
}

export function takeBackShip(context: Context): void {
  if (context.draft.length === 0) throw new InputError("There is nothing to undo.");
  setDraft(context, context.draft.slice(0, -1));
}

export async function sendFleet(context: Context): Promise<void> {
  const ships = valueOf(checkFleet(context.draft, placingView(context).rules));
  await context.room.place({ ships });
}

/** What to type next. */
export function placingHint(context: Context): string {
  const cell = hasLetteredColumns(context.room.view.rules.size) ? "A1" : "0 0";
  const missing = missingLengths(context);
  if (missing?.length === 0) return 'Type "ready" to play with this fleet, or "undo" or "random".';
  if (context.draft.length > 0) {
    return missing ? `Still to place: ${listLengths(missing)}.` : 'Place more, or type "ready".';
  }
  return missing
    ? `Place ships of ${listLengths(missing)}: "place ${cell} right", "place ${cell} down" or "random".`
    : `Place any ships, each with its length: "place ${cell} right 3". Or type "random".`;
}

function chooseLength(context: Context, typed: string | undefined): number {
  const missing = missingLengths(context);
  if (missing?.length === 0) throw new InputError(placingHint(context));
  const length = typed === undefined ? missing?.[0] : Number(typed);
  if (length === undefined) throw new InputError("Give the ship's length after its direction.");
  if (missing && !missing.includes(length)) {
    throw new InputError(`The length must be one of ${listLengths([...new Set(missing)])}.`);
  }
  return length;
}

/** Longest first; null where any fleet will do. */
function missingLengths({ room, draft }: Context): number[] | null {
  const { fleet } = room.view.rules;
  if (fleet === "any") return null;
  const missing = [...fleet];
  for (const { length } of draft) missing.splice(missing.indexOf(length), 1);
  return missing;
}

function setDraft(context: Context, ships: Ship[]): void {
  context.draft = ships;
  const { view } = context.room;
  context.print(...(isDrawnUnasked(view) ? drawBoards(context, "own") : []), placingHint(context));
}

function placingView({ room: { view } }: Context): View {
  if (mustPlace(view)) return view;
  const hides = view.you !== null && hidesFleet(view.rules, view.you);
  throw new InputError(hides ? "Your fleet is already placed." : "A hunter places no ships.");
}

function valueOf<T>(result: Result<T>): T {
  if (!result.ok) throw new InputError(result.error.message);
  return result.value;
}
