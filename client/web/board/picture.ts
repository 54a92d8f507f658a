/** What a board shows, as plain data, and the names that a screen reader gives its cells. */
import type { ShotResult } from "../../../shared/game/board.ts";
import { cellIndex, type Cell } from "../../../shared/game/cell.ts";
import { cellsOf, type Ship } from "../../../shared/game/ship.ts";
import { t } from "../i18n/format.ts";
import { nameCell } from "./cell-name.ts";

/** `water`: not fired at, but the rules leave no room for a ship there. */
export type Mark = ShotResult | "aimed" | "ship" | "water";

/** A ship in normal form. */
export interface DrawnShip extends Ship {
  look: "afloat" | "sunk" | "held" | "misplaced" | "selected";
}

export interface Picture {
  size: number;
  ships: DrawnShip[];
  /** By cell index. */
  marks: Map<number, Mark>;
  /** The last shot or salvo. */
  latest?: Cell[];
}

export function fleetPicture(size: number, ships: DrawnShip[]): Picture {
  const cells = ships.flatMap(cellsOf);
  return { size, ships, marks: new Map(cells.map((cell) => [cellIndex(cell, size), "ship"])) };
}

/** Such as `D3` or `D3, hit`. */
export function cellLabel(cell: Cell, size: number, mark: Mark | undefined): string {
  const name = nameCell(cell, size);
  return mark ? t("board.markedCell", { cell: name, mark }) : name;
}
