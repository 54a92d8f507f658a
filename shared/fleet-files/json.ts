/** Reads the two JSON formats: the protocol's list of ships, and placements by name. */
import type { Direction } from "../game/ship.ts";
import { parseJson, type Json } from "./json-syntax.ts";
import { withLengths, type NamedShip } from "./names.ts";
import type { NumberField } from "./problems.ts";
import { excerpt, FileFault } from "./reading.ts";
import type { Fleet, Line, ListedShip, Reading } from "./reading.ts";
import { nameByNumbers } from "./ship-list.ts";
import { readDirection, readInteger } from "./words.ts";

export function opensJson({ text }: Line): boolean {
  return /^(?:\{|\[\s*(?:$|[[\]{"#]|\d+\s*[,\]]))/.test(text.trimStart());
}

export function readJson(lines: Line[], fleet: Fleet): Reading {
  const root = parseJson(lines);
  const { items = [], members } = root.members?.get("ships") ?? root;
  if (!members) return { ships: items.map(readProtocolShip), nameCell: nameByNumbers };
  return {
    ships: withLengths([...members].map(readPlacement), fleet),
    nameCell: ({ row, col }) => ({ form: "column-row", row: String(row), col: String(col) }),
  };
}

function readProtocolShip({ line, members }: Json): ListedShip {
  const field = (key: string): Json => {
    const member = members?.get(key);
    if (member) return member;
    throw new FileFault(line, { code: "json-missing-key", key });
  };
  return {
    row: integer(field("row"), "row"),
    col: integer(field("col"), "col"),
    direction: direction(field("direction"), "compass"),
    length: integer(field("length"), "length"),
    line,
  };
}

function readPlacement([name, { line, items = [] }]: [string, Json]): NamedShip {
  const [col, row, heading] = items;
  if (!col || !row || !heading || items.length > 3) {
    throw new FileFault(line, { code: "json-bad-placement", text: excerpt(name) });
  }
  return {
    name,
    col: integer(col, "col"),
    row: integer(row, "row"),
    direction: direction(heading, "axis"),
    line,
  };
}

function integer({ line, text = "…" }: Json, field: NumberField): number {
  const value = readInteger(text);
  if (value !== null) return value;
  throw new FileFault(line, { code: "not-a-number", field, text: excerpt(text) });
}

function direction({ line, text = "…" }: Json, directions: "compass" | "axis"): Direction {
  const value = readDirection(text);
  if (value) return value;
  throw new FileFault(line, { code: "bad-direction", directions, text: excerpt(text) });
}
