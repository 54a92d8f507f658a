/** What each key means while placing. A key that means nothing here gives null. */
import type { Cell } from "../../../../shared/game/cell.ts";
import { cellAfterKey } from "../../board/navigation.ts";
import { t } from "../../i18n/format.ts";
import { shortcutKey } from "../../ui/shortcut-key.ts";
import { decline, redo, removeShip, undo, type Editor } from "./editor.ts";
import { findShip, isSameShip } from "./geometry.ts";
import * as shipActions from "./ship-actions.ts";

export interface Key {
  key: string;
  code?: string;
  shiftKey?: boolean;
  ctrlKey?: boolean;
  metaKey?: boolean;
  altKey?: boolean;
  repeat?: boolean;
}

/** The keys that work wherever the focus is, as it may be anywhere during a drag. */
export function afterPageKey(editor: Editor, pressed: Key): Editor | null {
  const key = shortcutKey(pressed);
  if (pressed.altKey) return null;
  if (pressed.ctrlKey || pressed.metaKey) {
    if (key === "y" || (key === "z" && pressed.shiftKey)) return redo(editor);
    if (key !== "z") return null;
    return editor.held ? shipActions.putBack(editor) : undo(editor);
  }
  if (!editor.held) return null;
  if (key === "escape") return shipActions.putBack(editor);
  if (key === "r") return pressed.repeat ? editor : shipActions.turn(editor, editor.cursor);
  return null;
}

/** The keys of the board, pressed on `cursor`. */
export function afterBoardKey(before: Editor, pressed: Key, cursor: Cell): Editor | null {
  if (pressed.metaKey || pressed.altKey) return null;
  if (pressed.ctrlKey) return carryByKey(before, pressed);
  // The focus follows a carried ship, and can be a step behind it when keys come quickly.
  const editor = before.held ? before : { ...before, cursor };
  const once = (act: (editor: Editor, cell: Cell) => Editor): Editor =>
    pressed.repeat ? editor : act(editor, editor.cursor);
  switch (shortcutKey(pressed)) {
    case "enter":
    case " ":
      return once(shipActions.activate);
    case "r":
      return once(shipActions.turn);
    case "delete":
    case "backspace":
      return once(removeAt);
    case "n":
      return shipActions.goToShip(editor, pressed.shiftKey ? -1 : 1);
    default:
      return carryByKey(editor, pressed);
  }
}

function carryByKey(editor: Editor, pressed: Key): Editor | null {
  const { held } = editor;
  const next = cellAfterKey(editor.cursor, pressed.key, editor.rules.size, pressed);
  if (held?.by !== "carry" || !next) return null;
  const carried = shipActions.carryTo(editor, next);
  const isStuck = isSameShip(held.preview, carried.held?.preview);
  return isStuck ? decline(editor, t("placing.atEdge")) : carried;
}

function removeAt(editor: Editor, cell: Cell): Editor {
  const index = (editor.held ?? findShip(editor.ships, cell))?.index;
  return index === undefined ? decline(editor, t("placing.noShipHere")) : removeShip(editor, index);
}
