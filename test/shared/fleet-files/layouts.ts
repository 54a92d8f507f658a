/** Every layout of a list and of a grid, as functions from a classic fleet to a file's lines. */
import { cellName, columnLetter } from "../../../shared/game/cell.ts";
import { cellsOf } from "../../../shared/game/ship.ts";
import { axis, cells, named } from "./forms.ts";

const at = (cell) => cellName(cell, 10);
const last = (ship) => cellsOf(ship).at(-1);

/** The header, if the layout needs one, and a ship's fields. */
const LISTS = {
  "ship list": [null, (s) => [s.row, s.col, s.direction, s.length]],
  "name, cell, direction": [null, (s) => [s.name, at(s), axis(s)]],
  "cell, direction, length": [null, (s) => [at(s), axis(s), s.length]],
  "name, length, cell, direction": [null, (s) => [s.name, s.length, at(s), axis(s)]],
  "first and last cell": [null, (s) => [at(last(s)), at(s)]],
  "name and range": [null, (s) => [s.name, `${at(s)}-${at(last(s))}`]],
  "every cell": [null, (s) => cellsOf(s).map(at)],
  "x and y": ["x y length direction", (s) => [s.col, s.row, s.length, axis(s)]],
  "lettered column": [
    "Ship Row Column Vertical",
    (s) => [s.name, s.row + 1, columnLetter(s.col), axis(s) === "v"],
  ],
  "two corners": [
    "start_row start_col end_row end_col",
    (s) => [s.row, s.col, last(s).row, last(s).col],
  ],
  "named cells": ["Name Cells", (s) => [s.name, ...cellsOf(s).map(at)]],
};

const SEPARATORS = {
  commas: (row) => row.join(","),
  semicolons: (row) => row.join(";"),
  tabs: (row) => row.join("\t"),
  quotes: (row) => row.map((cell) => `"${cell}"`).join(","),
  bars: (row) => `| ${row.join(" | ")} |`,
  spaces: (row) =>
    row
      .map((cell) => `${String(cell).padEnd(2)} `)
      .join("")
      .trimEnd(),
};

const LABELS = {
  none: null,
  letters: columnLetter,
  "numbers from 0": (index) => index,
  "numbers from 1": (index) => index + 1,
};

export const LIST_LAYOUTS = Object.entries(LISTS).flatMap(([layout, [header, fields]]) =>
  Object.entries(SEPARATORS).map(([separator, join]) => ({
    name: `${layout}, with ${separator}`,
    write: (ships) =>
      [...(header ? [header.split(" ")] : []), ...named(ships).map(fields)].map(join),
  })),
);

function gridOf(ships, water, top, side) {
  const rows = cells(ships, 10, water).map((row, index) => (side ? [side(index), ...row] : row));
  return top ? [[...(side ? [""] : []), ...rows.map((_, col) => top(col))], ...rows] : rows;
}

export const GRID_LAYOUTS = Object.entries(LABELS).flatMap(([across, top]) =>
  Object.entries(LABELS).flatMap(([down, side]) =>
    ["", ".", "0", "O", "~"].flatMap((water) =>
      Object.entries(SEPARATORS)
        // Spaced marks among blanks have no columns without labels above them, and are refused.
        .filter(([separator]) => separator !== "spaces" || water || top)
        .map(([separator, join]) => ({
          name: `columns: ${across}, rows: ${down}, water: "${water}", with ${separator}`,
          write: (ships) => gridOf(ships, water, top, side).map(join),
        })),
    ),
  ),
);
