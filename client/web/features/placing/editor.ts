/** The fleet being placed, and the changes to it as a whole. No change leaves it illegal. */
import { LIMITS } from "../../../../shared/core/limits.ts";
import type { Cell } from "../../../../shared/game/cell.ts";
import { checkFleet, type FleetRules } from "../../../../shared/game/fleet.ts";
import { randomFleet } from "../../../../shared/game/placement.ts";
import type { Random } from "../../../../shared/game/random.ts";
import { CLASSIC_FLEET } from "../../../../shared/game/rules.ts";
import { lengthsOf, type Ship } from "../../../../shared/game/ship.ts";
import { describeRefusal } from "../../components/refusals.ts";
import { t } from "../../i18n/format.ts";
import { findFreePosition, isSameShip, type Obstacle } from "./geometry.ts";

export interface Editor {
  rules: FleetRules;
  /** Legal, and in normal form. A held ship stays here until it is put down. */
  ships: Ship[];
  /** The fleets that undo and redo lead to, nearest last. */
  past: Ship[][];
  future: Ship[][];
  /** The index of the ship that was handled last. */
  selected: number | null;
  held: Held | null;
  /** The cell that the keyboard is on. */
  cursor: Cell;
  /** What the last action did, or why it did nothing. */
  note: Note | null;
}

export interface Held {
  index: number;
  /** The cell of the ship, from 0, by which it is held. */
  grip: number;
  preview: Ship;
  /** A press becomes a drag when it leaves its cell. A carried ship needs no button held down. */
  by: "press" | "drag" | "carry";
}

/** A step that concerns one ship. `index` is its place in the fleet. */
export interface ShipNote {
  step: "found" | "lifted" | "over" | "placed" | "turned" | "returned" | "unturned" | "added";
  index: number;
  ship: Ship;
  obstacle?: Obstacle | null;
}

export type Note =
  | ShipNote
  | { step: "removed"; ship: Ship }
  | { step: "loaded"; howRead: string }
  | { step: "shuffled" | "undone" | "redone" }
  | { step: "refused"; reason: string };

const UNDO_STEPS = 100;

export function openEditor(rules: FleetRules, ships: Ship[]): Editor {
  const cursor = { row: ships[0]?.row ?? 0, col: ships[0]?.col ?? 0 };
  return { rules, ships, past: [], future: [], selected: null, held: null, cursor, note: null };
}

/** Under `fleet: "any"`, as much of the classic fleet as the board has room for. */
export function firstFleet(rules: FleetRules, random: Random): Ship[] {
  const choices =
    rules.fleet === "any" ? CLASSIC_FLEET.map((_, i) => CLASSIC_FLEET.slice(i)) : [rules.fleet];
  for (const fleet of choices) {
    const drawn = randomFleet({ ...rules, fleet }, random);
    if (drawn.ok) return drawn.value;
  }
  throw new Error("The room's fleet does not fit on its board.");
}

export function shuffle(editor: Editor, random: Random): Editor {
  const drawn = randomFleet({ ...editor.rules, fleet: lengthsOf(editor.ships) }, random);
  return drawn.ok
    ? applyFleet(editor, drawn.value, { step: "shuffled" })
    : decline(editor, t("placing.cannotShuffle"));
}

export function load(editor: Editor, ships: Ship[], howRead = ""): Editor {
  return applyFleet(editor, ships, { step: "loaded", howRead });
}

export function addShip(editor: Editor, length: number, random: Random): Editor {
  const { rules, ships } = editor;
  if (rules.fleet !== "any") return decline(editor, t("placing.fixedFleet"));
  if (ships.length >= LIMITS.maxShips) {
    return decline(editor, t("refusal.bad-fleet.too-many-ships", LIMITS));
  }
  const ship = findFreePosition(ships, length, rules, random);
  if (!ship) return decline(editor, t("placing.noRoom", { length }));
  const added = applyFleet(editor, [...ships, ship], { step: "added", index: ships.length, ship });
  return { ...added, cursor: { row: ship.row, col: ship.col } };
}

export function removeShip(editor: Editor, index: number): Editor {
  const ship = editor.ships[index];
  if (!ship) return editor;
  if (editor.rules.fleet !== "any") return decline(editor, t("placing.fixedFleet"));
  return applyFleet(editor, editor.ships.toSpliced(index, 1), { step: "removed", ship });
}

/** Removes the selected ship if it has this length, and otherwise the latest that has. */
export function removeOfLength(editor: Editor, length: number): Editor {
  const { ships, selected } = editor;
  if (selected !== null && ships[selected]?.length === length) return removeShip(editor, selected);
  const latest = ships.findLastIndex((ship) => ship.length === length);
  return latest < 0
    ? decline(editor, t("placing.noSuchShip", { length }))
    : removeShip(editor, latest);
}

export function undo(editor: Editor): Editor {
  const ships = editor.past.at(-1);
  if (!ships) return decline(editor, t("placing.nothingToUndo"));
  const [past, future] = [editor.past.slice(0, -1), [...editor.future, editor.ships]];
  return { ...editor, ships, past, future, held: null, selected: null, note: { step: "undone" } };
}

export function redo(editor: Editor): Editor {
  const ships = editor.future.at(-1);
  if (!ships) return decline(editor, t("placing.nothingToRedo"));
  const [past, future] = [[...editor.past, editor.ships], editor.future.slice(0, -1)];
  return { ...editor, ships, past, future, held: null, selected: null, note: { step: "redone" } };
}

export function decline(editor: Editor, reason: string): Editor {
  return { ...editor, note: { step: "refused", reason } };
}

/** Every change of the fleet goes through here, so that each is checked and can be undone. */
export function applyFleet(editor: Editor, proposed: Ship[], note: Note): Editor {
  const checked = checkFleet(proposed, editor.rules);
  if (!checked.ok) return decline(editor, describeRefusal(checked.error));
  const ships = checked.value;
  const settled = { ...editor, held: null, selected: "index" in note ? note.index : null, note };
  const isUnchanged =
    ships.length === editor.ships.length &&
    ships.every((ship, index) => isSameShip(ship, editor.ships[index]));
  if (isUnchanged) return settled;
  return { ...settled, ships, past: [...editor.past, editor.ships].slice(-UNDO_STEPS), future: [] };
}
