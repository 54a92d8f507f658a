/** Reads a fleet from JSON: ships in an array or under their names, or a grid as rows of values. */
import { parse, type MemberNode, type ValueNode } from "@humanwhocodes/momoa";
import { readCellName } from "../game/cell.ts";
import { notesOnNames, readEntries, type Entry } from "./fields.ts";
import { readRows } from "./grid-ships.ts";
import { isComment, isShip, wordLines } from "./list-lines.ts";
import { skippedLines, type ReadingNote } from "./notes.ts";
import { excerpt, FileFault, type Expected, type Line, type Reading } from "./reading.ts";
import { readField, readShipKind, type Field } from "./words.ts";

const OPENING = /^\s*(?:\{|\[\s*(?:$|[[\]{"#]|\d+\s*[,\]]))/;
/** A string, a comment, a bare word or a bracket. */
const TOKEN = /"(?:[^"\\]|\\.)*"?|'[^']*'?|(?:#|\/\/).*|[\p{L}\w.+-]+|[[\]{}]/gu;
const PROTOCOL_KEYS = ["row", "col", "direction", "length"];
/** In order of preference. */
const FLEET_KEYS = ["ships", "fleet", "placement", "placements", "boats", "board", "grid"];
const MAX_DEPTH = 16;
/** Bounds the work. Keys, values and brackets count: the largest grid has 10,202, and a ship 10. */
const MAX_TOKENS = 15_000;

/** The index of the line that opens JSON under any titles, or -1. */
export function startOfJson(lines: Line[]): number {
  const start = lines.findIndex(({ text }) => OPENING.test(text));
  return start > 0 && wordLines(lines.slice(0, start)).some(isShip) ? -1 : start;
}

export function readJson(lines: Line[], start: number, expected: Expected): Reading {
  const titles = wordLines(lines.slice(0, start)).length;
  const skipped = skippedLines(titles, lines.filter(isComment).length);
  const root = parseJson(lines.slice(start));
  const members = membersOf(root);
  const [wrapper] = FLEET_KEYS.flatMap((wanted) =>
    members.filter(([key, { value }]) => key.toLowerCase() === wanted && textOf(value) === null),
  );
  const beside = wrapper ? members.filter(([key]) => key !== wrapper[0]) : [];
  const lost = beside.find(([key]) => readShipKind(key));
  if (lost)
    throw new FileFault(lost[1].loc.start.line, { code: "not-a-ship", text: excerpt(lost[0]) });
  const keys: Keys = {
    known: new Map(),
    unknown: new Set(beside.map(([key]) => key)),
    isColumnFirst: false,
  };
  const fleet = wrapper?.[1].value ?? root;
  const notes = (): ReadingNote[] => [
    ...(keys.isColumnFirst ? [{ code: "column-first" } as const] : []),
    ...notesOnNames([...keys.known.keys()], [...keys.unknown]),
    ...skipped,
  ];

  const items = itemsOf(fleet);
  const rows = items.map((item) => ({
    line: item.loc.start.line,
    cells: itemsOf(item).map((cell) => textOf(cell) ?? "…"),
  }));
  const size = rows.length;
  if (size >= 5 && rows.every(({ cells }) => cells.length === size && !cells.some(readCellName))) {
    return readRows({ rows, columns: [], size, notes: notes() }, expected.fleet);
  }
  const named = wrapper ? membersOf(fleet) : members;
  const entries: Entry[] = [
    ...items.map((item) => ({ line: item.loc.start.line, fields: fieldsOf(item, false, keys) })),
    ...named.map(([name, { loc, value }]): Entry => {
      return { line: loc.start.line, fields: [["name", name], ...fieldsOf(value, true, keys)] };
    }),
  ];
  return readEntries(entries, expected.fleet, [{ code: "json" }, ...notes()]);
}

/** JSON5 allows what people type, except for `#` comments and bare values such as `E` or `03`. */
function parseJson(lines: Line[]): ValueNode {
  const texts = new Array<string>(lines.at(-1)?.number ?? 0).fill("");
  let [depth, tokens] = [0, 0];
  for (const { number, text } of lines) {
    texts[number - 1] = text.replace(TOKEN, (token) => {
      depth += Number("[{".includes(token)) - Number("]}".includes(token));
      // The parser recurses, so the depth is bounded first.
      if (depth > MAX_DEPTH) throw new FileFault(number, { code: "json-syntax", text: token });
      if (++tokens > MAX_TOKENS)
        throw new FileFault(number, { code: "json-too-large", max: MAX_TOKENS });
      if (/^[#/]/.test(token)) return "";
      return /^["'[\]{}]|^(?:null|0|[1-9]\d*)$/.test(token) ? token : `"${token}"`;
    });
  }
  if (depth > 0) throw new FileFault(texts.findLastIndex(Boolean) + 1, { code: "json-ends-early" });
  try {
    return parse(texts.join("\n"), { mode: "json5" }).body;
  } catch (error) {
    const { line = 1, column = 1 } = error as { line?: number; column?: number };
    const whole = texts[line - 1] ?? "";
    const text = excerpt((whole.slice(column - 1) || whole).replaceAll('"', ""));
    throw new FileFault(line, { code: "json-syntax", text });
  }
}

function itemsOf(node: ValueNode): ValueNode[] {
  return node.type === "Array" ? node.elements.map(({ value }) => value) : [];
}

function membersOf(node: ValueNode): [string, MemberNode][] {
  const seen = new Set<string>();
  return (node.type === "Object" ? node.members : []).map((member) => {
    const key = member.name.type === "String" ? member.name.value : member.name.name;
    const { line } = member.loc.start;
    if (seen.has(key.toLowerCase()))
      throw new FileFault(line, { code: "twice", text: excerpt(key) });
    seen.add(key.toLowerCase());
    return [key, member];
  });
}

/** Null for an array or an object. */
function textOf(node: ValueNode): string | null {
  if (node.type === "Null") return "";
  return "value" in node ? String(node.value).trim() : null;
}

/** What the keys of the file turned out to be. */
interface Keys {
  known: Map<string, Field>;
  unknown: Set<string>;
  isColumnFirst: boolean;
}

/** The fields of a ship. An array under a name may be `[column, row, direction]`. */
function fieldsOf(ship: ValueNode, isNamed: boolean, keys: Keys): Entry["fields"] {
  const values = itemsOf(ship).map((item) => textOf(item) ?? "");
  const inOrder = (...fields: Field[]): Entry["fields"] =>
    fields.map((field, at) => [field, values[at] ?? ""]);
  const shape = values.map((text) => (readCellName(text) ? "cell" : text && "value")).join();
  if (shape === "cell,value") return inOrder("cell", "direction");
  if (shape !== "value,value,value" || !isNamed) return fieldsUnder("cells", ship, keys);
  keys.isColumnFirst = true;
  return inOrder("col", "row", "direction");
}

function fieldsUnder(field: Field, node: ValueNode, keys: Keys): Entry["fields"] {
  const text = textOf(node);
  const isPlace = field === "cell" || field === "cells" || field === "end";
  if (isPlace && text && !/[a-z]/i.test(text))
    throw new FileFault(node.loc.start.line, { code: "header-needed" });
  if (text !== null) return text ? [[field, text]] : [];
  if (!isPlace) return [[field, "…"]];
  const inItems = itemsOf(node).flatMap((item) => fieldsUnder(field, item, keys));
  const members = membersOf(node);
  const isProtocolKey = (key: string): boolean => PROTOCOL_KEYS.includes(key.toLowerCase());
  // A ship in the protocol's form is whole, whatever else a program keeps beside it.
  const isWhole = members.filter(([key]) => isProtocolKey(key)).length === PROTOCOL_KEYS.length;
  const inMembers = members.flatMap(([key, { value }]) => {
    const inner = isWhole && !isProtocolKey(key) ? null : (keys.known.get(key) ?? readField(key));
    if (inner) keys.known.set(key, inner);
    else keys.unknown.add(key);
    return inner ? fieldsUnder(inner, value, keys) : [];
  });
  // A list of one cell is a whole ship.
  const isSingle = field === "cells" && itemsOf(node).length === 1 && inItems.length === 2;
  return [...inItems, ...inMembers, ...(isSingle ? inItems : [])];
}
