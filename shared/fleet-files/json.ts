/** Reads a fleet from JSON: ships in an array or under their names, or a grid as rows of values. */
import { parse, type ValueNode } from "@humanwhocodes/momoa";
import { readCellName } from "../game/cell.ts";
import { readEntries, type Fields } from "./fields.ts";
import { readRows } from "./grid-ships.ts";
import { isComment, isShip, wordLines } from "./list-lines.ts";
import { notesOnNames, skippedLines } from "./notes.ts";
import { faultAt, tooMany, type Fleet, type Reading } from "./reading.ts";
import type { Line } from "./text.ts";
import { readField, readShipKind, type Field } from "./words.ts";

/** A value, with its line and its key in lower case. Only an array or an object has no `value`. */
interface Node {
  line: number;
  key: string;
  value?: string;
  children: Node[];
}
/** The field that each key of the file names, if any. */
type Keys = Map<string, Field | null>;

const OPENING = /^\s*(?:\{|\[\s*(?:$|[[\]{"#]|\d+\s*[,\]]))/;
/** A string, a comment, a bare word or a bracket. */
const TOKEN = /"(?:[^"\\]|\\.)*"?|'[^']*'?|(?:#|\/\/).*|[\p{L}\w.+-]+|[[\]{}]/gu;
const PROTOCOL_KEY = /^(?:row|col|direction|length)$/;
/** In order of preference. */
const FLEET_KEYS = ["ships", "fleet", "placement", "placements", "boats", "board", "grid"];
const MAX_DEPTH = 16;
/** Bounds the work. Keys, values and brackets count: the largest grid has 10,202, and a ship 10. */
const MAX_TOKENS = 15_000;

/** Null unless JSON opens under any titles. */
export function readJson(lines: Line[], fleet: Fleet): Reading | null {
  const start = lines.findIndex(({ text }) => OPENING.test(text));
  const titles = wordLines(lines.slice(0, Math.max(start, 0)));
  if (start < 0 || titles.some(isShip)) return null;
  const root = nodeOf(parseJson(lines.slice(start)));
  const [wrapper] = FLEET_KEYS.flatMap((wanted) =>
    root.children.filter(({ key, value }) => key === wanted && value === undefined),
  );
  const beside = root.children.filter((child) => wrapper && child !== wrapper);
  const lost = beside.find(({ key }) => readShipKind(key));
  if (lost) throw faultAt({ line: lost.line, text: lost.key }, "not-a-ship");
  const keys: Keys = new Map(beside.map(({ key }) => [key, null]));
  const skipped = skippedLines(titles.length, lines.filter(isComment).length);

  const ships = (wrapper ?? root).children;
  const rows = ships.map((ship) => ({ line: ship.line, cells: valuesOf(ship) }));
  const size = rows.length;
  if (size >= 5 && rows.every(({ cells }) => cells.length === size && !cells.some(readCellName))) {
    const grid = readRows(rows, { row: "1", col: "1" }, fleet);
    return { ...grid, size, notes: [...grid.notes, ...notesOnNames([...keys]), ...skipped] };
  }
  const entries = ships.map((ship) => ({ line: ship.line, fields: fieldsOf(ship, keys) }));
  const order = ships.some(isColumnFirst) ? [{ code: "column-first" } as const] : [];
  const notes = [{ code: "json" } as const, ...order, ...notesOnNames([...keys]), ...skipped];
  return readEntries(entries, fleet, notes);
}

/** JSON5 allows what people type, except for `#` comments and bare values such as `E` or `03`. */
function parseJson(lines: Line[]): ValueNode {
  const texts = new Array<string>(lines.at(-1)?.line ?? 0).fill("");
  let [depth, tokens] = [0, 0];
  for (const { line, text } of lines) {
    texts[line - 1] = text.replace(TOKEN, (token) => {
      depth += Number("[{".includes(token)) - Number("]}".includes(token));
      // The parser recurses, so the depth is bounded first.
      if (depth > MAX_DEPTH) throw faultAt({ line, text: token }, "json-syntax");
      if (++tokens > MAX_TOKENS) throw tooMany(line, MAX_TOKENS, "values");
      if (/^[#/]/.test(token)) return "";
      return /^["'[\]{}]|^(?:null|0|[1-9]\d*)$/.test(token) ? token : `"${token}"`;
    });
  }
  try {
    return parse(texts.join("\n").trimEnd(), { mode: "json5" }).body;
  } catch (error) {
    const { line = 1, column = 1 } = error as { line?: number; column?: number };
    const whole = texts[line - 1] ?? "";
    const text = (whole.slice(column - 1) || whole).replaceAll('"', "");
    throw faultAt({ line, text }, "json-syntax");
  }
}

function nodeOf(node: ValueNode, key = "", line = node.loc.start.line): Node {
  const items = node.type === "Array" ? node.elements.map(({ value }) => nodeOf(value)) : null;
  if (items) return { line, key, children: items };
  const value = "value" in node ? String(node.value).trim() : "";
  if (node.type !== "Object") return { line, key, value, children: [] };
  const seen = new Set<string>();
  const children = node.members.map(({ name, value, loc }) => {
    const text = (name.type === "String" ? name.value : name.name).toLowerCase();
    if (seen.has(text)) throw faultAt({ line: loc.start.line, text }, "twice");
    seen.add(text);
    return nodeOf(value, text || "…", loc.start.line);
  });
  return { line, key, children };
}

function valuesOf({ children }: Node): string[] {
  return children.filter(({ key }) => !key).map(({ value }) => value ?? "…");
}

/** An array under a name may be `[column, row, direction]`. */
function isColumnFirst(ship: Node): boolean {
  const values = valuesOf(ship);
  return ship.key !== "" && values.length === 3 && values.every(isPlain);
}

const isPlain = (value = ""): boolean => !["", "…"].includes(value) && !readCellName(value);

function fieldsOf(ship: Node, keys: Keys): Fields {
  const [one = "", two = "", three = ""] = valuesOf(ship);
  const name: Fields = ship.key ? [["name", ship.key]] : [];
  if (isColumnFirst(ship)) return [...name, ["col", one], ["row", two], ["direction", three]];
  const isAimed = ship.children.length === 2 && readCellName(one) && isPlain(two);
  if (isAimed) return [...name, ["cell", one], ["direction", two]];
  return [...name, ...fieldsUnder("cells", ship, keys)];
}

function fieldsUnder(field: Field, node: Node, keys: Keys): Fields {
  const { value, children } = node;
  if (!["cell", "cells", "end"].includes(field)) return value === "" ? [] : [[field, value ?? "…"]];
  if (value && !/[a-z]/i.test(value)) throw faultAt(node, "header-needed");
  if (value) return [[field, value]];
  // A ship in the protocol's form is whole, whatever else a program keeps beside it.
  const isWhole = children.filter(({ key }) => PROTOCOL_KEY.test(key)).length === 4;
  const fields = children.flatMap((child) => {
    const { key } = child;
    if (!key) return fieldsUnder(field, child, keys);
    const inner = isWhole && !PROTOCOL_KEY.test(key) ? null : (keys.get(key) ?? readField(key));
    keys.set(key, inner);
    return inner ? fieldsUnder(inner, child, keys) : [];
  });
  // A list of one row and column is a whole ship: its first cell and its last.
  const isSingle = field === "cells" && valuesOf(node).length === 1 && fields.length === 2;
  return isSingle ? [...fields, ...fields] : fields;
}
