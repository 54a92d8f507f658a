/** Each step of placing as a sentence, for the eye and for a screen reader alike. */
import { lengthsOf, shipName, type Ship } from "../../../../shared/game/ship.ts";
import { nameCell } from "../../board/cell-name.ts";
import { joinSentences, t } from "../../i18n/format.ts";
import { shipValues } from "../../i18n/names.ts";
import type { Editor, Note, ShipNote } from "./editor.ts";
import { grippedCell } from "./geometry.ts";

export function isProblem(note: Note): boolean {
  return note.step === "refused" || ("obstacle" in note && Boolean(note.obstacle));
}

export function describeNote(note: Note, editor: Editor): string {
  const count = editor.ships.length;
  switch (note.step) {
    case "refused":
      return note.reason;
    case "shuffled":
    case "undone":
    case "redone":
      return t(`step.${note.step}`);
    case "loaded":
      return joinSentences(t("step.loaded", { count }), note.howRead);
    case "removed":
      return t("step.removed", { length: note.ship.length, count });
    default:
      return describeShipNote(note, editor);
  }
}

function describeShipNote(
  { step, index, ship, obstacle }: ShipNote,
  { ships, rules }: Editor,
): string {
  const [first, last] = [
    nameCell(ship, rules.size),
    nameCell(grippedCell(ship, ship.length - 1), rules.size),
  ];
  const values = {
    ship: t("ship.subject", valuesOfShip(ships, index)),
    cells: ship.length === 1 ? first : t("step.span", { first, last }),
  };
  if (!obstacle || (step !== "over" && step !== "returned" && step !== "unturned"))
    return t(`step.${step}`, values);
  return t(`step.blocked.${step}`, {
    ...values,
    cause: obstacle.cause,
    other: t("ship.object", valuesOfShip(ships, obstacle.other)),
    cell: nameCell(obstacle.cell, rules.size),
  });
}

function valuesOfShip(ships: readonly Ship[], index: number): ReturnType<typeof shipValues> {
  const length = ships[index]?.length ?? 0;
  const nth = ships.slice(0, index).filter((ship) => ship.length === length).length;
  return shipValues(shipName(lengthsOf(ships), length, nth), length);
}
