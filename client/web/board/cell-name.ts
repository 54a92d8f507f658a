/** What a cell is called. */
import { cellName, type Cell } from "../../../shared/game/cell.ts";
import { t } from "../i18n/format.ts";
import { usesLetters } from "../state/preferences.ts";

/** `D3` or `row 2, column 3`, as the player prefers and the board allows. */
export function nameCell(cell: Cell, size: number): string {
  if (usesLetters(size)) return cellName(cell, size);
  // As strings, so that the digits are those of the rulers in every language.
  return t("board.numberedCell", { row: String(cell.row), col: String(cell.col) });
}
