/** Draws the solo board in either view. */
import { shipAt, type Board } from "../../../shared/game/board.ts";
import type { Cell as Position } from "../../../shared/game/cell.ts";
import { ShipSection, Water, type Cell, type View } from "./cells.ts";

const FIELD_WIDTH = 3;
const AFTER_SYMBOL = " ".repeat(FIELD_WIDTH - 1);

interface Row {
  readonly cells: Cell[];
  /** A cache. The board is printed after every shot, and a shot changes only one row. */
  drawn: Partial<Record<View, string>>;
}

export class Grid {
  readonly #heading: string;
  readonly #rows: Row[];

  constructor(board: Board) {
    const indexes = Array.from({ length: board.size }, (_, index) => index);
    this.#heading = ["", ...indexes].map(field).join("").trimEnd();
    this.#rows = indexes.map((row) => ({
      cells: indexes.map((col) => {
        const ship = shipAt(board, { row, col });
        return ship ? new ShipSection(ship.length, "whole") : new Water();
      }),
      drawn: {},
    }));
  }

  markShot(position: Position): void {
    const row = this.#rows[position.row];
    const cell = row?.cells[position.col];
    if (!row || !cell) throw new RangeError("The shot is not on the board.");
    row.cells[position.col] = cell.struck();
    row.drawn = {};
  }

  draw(view: View): string[] {
    const rows = this.#rows.map(
      ({ cells, drawn }, index) =>
        (drawn[view] ??= field(index) + cells.map((cell) => cell.symbol(view)).join(AFTER_SYMBOL)),
    );
    return [this.#heading, ...rows];
  }
}

function field(label: string | number): string {
  return String(label).padEnd(FIELD_WIDTH);
}
