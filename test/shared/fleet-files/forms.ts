/** Writes a fleet in each form that the reader takes, and saves it as people's programs do. */
import { writeFleetFile } from "../../../shared/fleet-files/write.ts";
import { cellName, columnLetter } from "../../../shared/game/cell.ts";
import { cellsOf, inReadingOrder } from "../../../shared/game/ship.ts";

export const CLASSIC = { size: 10, fleet: [5, 4, 3, 3, 2], touching: true };

export function brief(ships) {
  return inReadingOrder(ships).map((s) => `${s.row} ${s.col} ${s.direction} ${s.length}`);
}

const NAMES = { 5: "Carrier", 4: "Battleship", 2: "Destroyer" };

export function named(ships) {
  const threes = ["Cruiser", "Submarine"];
  return ships.map((ship) => ({ ...ship, name: NAMES[ship.length] ?? threes.pop() }));
}

export function cells(ships, size, water, markOf = (ship, index) => "PQRST"[index]) {
  const rows = Array.from({ length: size }, () => Array(size).fill(water));
  for (const [index, ship] of ships.entries()) {
    for (const { row, col } of cellsOf(ship)) rows[row][col] = markOf(ship, index);
  }
  return rows;
}

function lettered(rows) {
  const top = ["", ...rows.map((_, col) => columnLetter(col))];
  return [top, ...rows.map((row, at) => [at + 1, ...row])];
}

const joined = (rows, separator) => rows.map((row) => `${row.join(separator)}\n`).join("");
const padded = (rows) =>
  rows
    .map(
      (row) =>
        `${row
          .map((cell) => String(cell).padEnd(3))
          .join("")
          .trimEnd()}\n`,
    )
    .join("");

export function viewShips(ships, size) {
  const rows = cells(ships, size, "-", ({ length }) => "ABCD"[5 - length]);
  return padded([["", ...rows.keys()], ...rows.map((row, at) => [at, ...row])]);
}

export const axis = ({ direction }) => (direction === "E" ? "h" : "v");

/** Each takes the classic five ships, in normal form, on a 10 by 10 board. */
export const FORMS = {
  "ship list": writeFleetFile,
  "ship list on one line": (ships) => writeFleetFile(ships).replaceAll("\n", " "),
  "ship list as a sheet": (ships) =>
    `row;col;direction;length\n${brief(ships).join("\n").replaceAll(" ", ";")}`,
  "named CSV": (ships) =>
    joined(
      named(ships).map((s) => [s.name, cellName(s, 10), axis(s)]),
      ",",
    ),
  "placement JSON": (ships) =>
    JSON.stringify(
      Object.fromEntries(named(ships).map((s) => [s.name, [`${s.col}`, s.row, axis(s)]])),
    ),
  "protocol JSON": (ships) => JSON.stringify({ ships }, null, 2),
  "view ships": (ships) => viewShips(ships, 10),
  "packed grid": (ships) => joined(cells(ships, 10, "."), ""),
  "spaced grid": (ships) => joined(cells(ships, 10, "~"), " "),
  "grid of digits": (ships) =>
    joined(
      cells(ships, 10, 0, (_, index) => index + 1),
      ",",
    ),
  "grid of W": (ships) => joined(cells(ships, 10, "W"), ","),
  "sheet of empty cells": (ships) => joined(cells(ships, 10, ""), ";"),
  "labelled sheet": (ships) => joined(lettered(cells(ships, 10, "")), "\t"),
  "labelled blanks": (ships) => padded(lettered(cells(ships, 10, ""))),
};

const utf16 = (text) => Buffer.from(text, "utf16le");

export const SAVINGS = {
  "as it is": (text) => text,
  "UTF-8 with a BOM and CRLF": (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`),
  "UTF-16": (text) => utf16(`\uFEFF${text}`),
  "UTF-16, big-endian": (text) => utf16(`\uFEFF${text}`).swap16(),
  "UTF-16 with no BOM": (text) => utf16(text),
  "UTF-16, big-endian, with no BOM": (text) => utf16(text).swap16(),
  "no-break spaces in Windows-1252": (text) => Buffer.from(text.replaceAll(" ", "\xa0"), "latin1"),
  "no-break spaces": (text) => Buffer.from(text.replaceAll(" ", "\xa0")),
  "a comment in Windows-1252": (text) => Buffer.from(`# Jürgens Flotte\n${text}`, "latin1"),
  "a title in Windows-1252": (text) => Buffer.from(`Jürgens Flotte\n${text}`, "latin1"),
  "CR, and no last line end": (text) => text.replace(/\n$/, "").replaceAll("\n", "\r"),
  "lower case": (text) => text.toLowerCase(),
  "a title": (text) => `My fleet for 2031\n${text}`,
  "a title with no word": (text) => `10x10\n${text}`,
  "Excel's note of the separator": (text) => `sep=;\n${text}`,
  "blank lines at the end": (text) => `${text}\n\n`,
};
