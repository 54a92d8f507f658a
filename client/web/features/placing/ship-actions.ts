/** What pressing, dragging, carrying and turning one ship mean, whatever the device. */
import type { Cell } from "../../../../shared/game/cell.ts";
import type { Ship } from "../../../../shared/game/ship.ts";
import { t } from "../../i18n/format.ts";
import { applyFleet, decline, type Editor, type Held } from "./editor.ts";
import * as geometry from "./geometry.ts";

/** Gives the same editor if there is nothing to take hold of, which leaves the press to panning. */
export function press(editor: Editor, cell: Cell): Editor {
  const { held } = editor;
  if (held) {
    const grip = geometry.gripOn(held.preview, cell);
    return grip < 0 ? editor : { ...editor, held: { ...held, grip, by: "drag" } };
  }
  const found = geometry.findShip(editor.ships, cell);
  if (!found) return editor;
  const { index, ship, grip } = found;
  return { ...editor, selected: index, held: { index, grip, preview: ship, by: "press" } };
}

export function dragTo(editor: Editor, cell: Cell): Editor {
  const { held } = editor;
  if (!held || held.by === "carry") return editor;
  if (held.by === "press" && geometry.gripOn(held.preview, cell) === held.grip) return editor;
  const preview = geometry.movedTo(held.preview, held.grip, cell, editor.rules.size);
  if (held.by === "drag" && geometry.isSameShip(preview, held.preview)) return editor;
  return hover(editor, { ...held, preview, by: "drag" });
}

/** Ends a press: a tap turns the ship, and a drag leaves it there or sends it back. */
export function release(editor: Editor): Editor {
  const { held } = editor;
  if (!held || held.by === "carry") return editor;
  const cursor = geometry.grippedCell(held.preview, held.grip);
  if (held.by === "press") return turn({ ...editor, held: null }, cursor);
  const obstacle = geometry.findObstacle(editor, held.index, held.preview);
  return obstacle ? putBack(editor, obstacle) : putDown({ ...editor, cursor });
}

export function lift(editor: Editor, cell: Cell): Editor {
  const found = geometry.findShip(editor.ships, cell);
  if (!found) return decline(editor, t("placing.noShipHere"));
  const { index, ship, grip } = found;
  const held: Held = { index, grip, preview: ship, by: "carry" };
  return { ...editor, held, selected: index, cursor: cell, note: { step: "lifted", index, ship } };
}

export function carryTo(editor: Editor, cell: Cell): Editor {
  const { held } = editor;
  if (held?.by !== "carry") return editor;
  const preview = geometry.movedTo(held.preview, held.grip, cell, editor.rules.size);
  return hover(editor, { ...held, preview });
}

/** A ship that cannot lie where it is stays held, so that the player can move it on. */
export function putDown(editor: Editor): Editor {
  const { held } = editor;
  if (!held) return editor;
  const { index, preview: ship } = held;
  if (geometry.findObstacle(editor, index, ship)) return hover(editor, held);
  return applyFleet(editor, editor.ships.with(index, ship), { step: "placed", index, ship });
}

export function putBack(editor: Editor, obstacle: geometry.Obstacle | null = null): Editor {
  const { held } = editor;
  const ship = held && editor.ships[held.index];
  if (!held || !ship) return editor;
  const cursor = held.by === "carry" ? geometry.grippedCell(ship, held.grip) : editor.cursor;
  const { index } = held;
  return { ...editor, held: null, cursor, note: { step: "returned", index, ship, obstacle } };
}

/** Turns the held ship, or else the one at `cell`, which shifts a little if it has to. */
export function turn(editor: Editor, cell: Cell): Editor {
  const { held, ships, rules } = editor;
  if (held) {
    const preview = geometry.turnedAbout(held.preview, held.grip, rules.size);
    return hover(editor, { ...held, preview, by: held.by === "carry" ? "carry" : "drag" });
  }
  const found = geometry.findShip(ships, cell);
  if (!found) return decline(editor, t("placing.noShipHere"));
  const { index, ship, grip } = found;
  if (ship.length === 1)
    return { ...editor, selected: index, note: { step: "found", index, ship } };

  const obstacleTo = (moved: Ship): geometry.Obstacle | null =>
    geometry.findObstacle(editor, index, moved);
  const turned = geometry.turnsOf(ship, grip, rules.size).find((each) => !obstacleTo(each));
  if (!turned) {
    const obstacle = obstacleTo(geometry.turnedAbout(ship, grip, rules.size));
    return { ...editor, selected: index, note: { step: "unturned", index, ship, obstacle } };
  }
  const cursor = geometry.gripOn(turned, cell) < 0 ? geometry.grippedCell(turned, grip) : cell;
  const note = { step: "turned", index, ship: turned } as const;
  return { ...applyFleet(editor, ships.with(index, turned), note), cursor };
}

/** Enter, Space or a screen reader's click: picks a ship up, or puts the held one down there. */
export function activate(editor: Editor, cell: Cell): Editor {
  return editor.held ? putDown(carryTo(editor, cell)) : lift(editor, cell);
}

/** A click or a tap that took hold of nothing. */
export function tapWater(editor: Editor, cell: Cell): Editor {
  return editor.held ? activate(editor, cell) : { ...editor, selected: null, note: null };
}

/** Takes the cursor to the next ship of the fleet, or with a `step` of -1 to the one before. */
export function goToShip(editor: Editor, step: 1 | -1): Editor {
  const { ships } = editor;
  const from = geometry.findShip(ships, editor.cursor)?.index ?? editor.selected;
  const index = from === null ? 0 : (from + step + ships.length) % ships.length;
  const ship = ships[index];
  if (!ship || editor.held) return editor;
  const cursor = geometry.grippedCell(ship, 0);
  return { ...editor, cursor, selected: index, note: { step: "found", index, ship } };
}

/** The cell by which the buttons take the selected ship: its middle. */
export function selectedCell({ ships, selected }: Editor): Cell | null {
  const ship = selected === null ? undefined : ships[selected];
  return ship ? geometry.grippedCell(ship, Math.floor((ship.length - 1) / 2)) : null;
}

function hover(editor: Editor, held: Held): Editor {
  const { index, preview: ship } = held;
  const obstacle = geometry.findObstacle(editor, index, ship);
  const cursor = held.by === "carry" ? geometry.grippedCell(ship, held.grip) : editor.cursor;
  return { ...editor, held, cursor, note: { step: "over", index, ship, obstacle } };
}
