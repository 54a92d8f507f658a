/** Reads a fleet from JSON: ships in an array or under their names, or a grid as rows of values. */
import { parse, tokenize, type MemberNode, type ValueNode } from "@humanwhocodes/momoa";
import { readCellName } from "../game/cell.ts";
import { notesOnNames, readEntries, type Entry } from "./fields.ts";
import { readRows } from "./grid.ts";
import { isComment, isLikeAShip, wordLines } from "./list-lines.ts";
import { skippedLines, type ReadingNote } from "./notes.ts";
import { excerpt, FileFault, type Expected, type Line, type Reading } from "./reading.ts";
import { hasTitleWord, readField, readShipKind, type Field } from "./words.ts";

const OPENING = /^\s*(?:\{|\[\s*(?:$|[[\]{"#]|\d+\s*[,\]]))/;
/** A string, a comment or a bare word. */
const TOKEN = /"(?:[^"\\]|\\.)*"?|'[^']*'?|#.*|[\p{L}\w.+-]+/gu;
const PROTOCOL_KEYS = ["row", "col", "direction", "length"];
/** In order of preference. */
const FLEET_KEYS = ["ships", "fleet", "placement", "placements", "boats", "board", "grid"];
const MAX_DEPTH = 16;

/** The index of the line that opens JSON under any titles, or -1. */
export function startOfJson(lines: Line[]): number {
  const start = lines.findIndex(({ text }) => OPENING.test(text));
  return start > 0 &&
    wordLines(lines.slice(0, start)).some((line) => isLikeAShip(line) && !hasTitleWord(line.text))
    ? -1
    : start;
}

export function readJson(lines: Line[], start: number, expected: Expected): Reading {
  const titles = wordLines(lines.slice(0, start)).length;
  const skipped = skippedLines(titles, lines.filter(isComment).length);
  const root = parseJson(lines.slice(start));
  const [wrapper] = FLEET_KEYS.flatMap((wanted) =>
    membersOf(root).filter(
      ([key, { value }]) => key.toLowerCase() === wanted && textOf(value) === null,
    ),
  );
  const beside = wrapper ? membersOf(root).filter(([key]) => key !== wrapper[0]) : [];
  const lost = beside.find(([key]) => readShipKind(key));
  if (lost)
    throw new FileFault(lost[1].loc.start.line, { code: "not-a-ship", text: excerpt(lost[0]) });
  const keys: Keys = { known: [], unknown: beside.map(([key]) => key), isColumnFirst: false };
  const fleet = wrapper?.[1].value ?? root;
  const notes = (): ReadingNote[] => [
    ...(keys.isColumnFirst ? [{ code: "column-first" } as const] : []),
    ...notesOnNames(keys.known, keys.unknown),
    ...skipped,
  ];

  const items = itemsOf(fleet);
  const rows = items.map((item) => ({
    line: item.loc.start.line,
    label: null,
    cells: itemsOf(item).map((cell) => textOf(cell) ?? "…"),
  }));
  if (
    rows.length >= 5 &&
    rows.every(({ cells }) => cells.length === rows.length && !cells.some(readCellName))
  ) {
    return readRows({ rows, columns: [], size: rows.length, notes: notes() }, expected.fleet);
  }
  const entries: Entry[] = [
    ...items.map((item) => ({ line: item.loc.start.line, fields: fieldsOf(item, null, keys) })),
    ...membersOf(fleet).map(([name, { loc, value }]): Entry => ({
      line: loc.start.line,
      fields: [["name", name], ...fieldsOf(value, name, keys)],
    })),
  ];
  return readEntries(entries, expected.fleet, [{ code: "json" }, ...notes()]);
}

/** JSON5 allows what people type: comments, trailing commas, single quotes and bare keys. */
function parseJson(lines: Line[]): ValueNode {
  const texts = new Array<string>(lines.at(-1)?.number ?? 0).fill("");
  for (const { number, text } of lines) texts[number - 1] = text.replace(TOKEN, asJson5);
  const source = texts.join("\n").trimEnd();
  try {
    // The parser recurses, so the depth is bounded first.
    let depth = 0;
    for (const { type, loc } of tokenize(source, { mode: "json5" })) {
      if (/^[LR]Brac/.test(type)) depth += type.startsWith("L") ? 1 : -1;
      if (depth > MAX_DEPTH) throw new FileFault(loc.start.line, { code: "json-too-deep" });
    }
    const last = source.split("\n").length;
    if (depth > 0) throw new FileFault(last, { code: "json-ends-early" });
    return parse(source, { mode: "json5" }).body;
  } catch (error) {
    if (error instanceof FileFault) throw error;
    const { line = lines[0]?.number ?? 1, column = 1 } = error as {
      line?: number;
      column?: number;
    };
    const rest = texts[line - 1] ?? "";
    throw new FileFault(line, {
      code: "json-syntax",
      text: excerpt((rest.slice(column - 1) || rest).replaceAll('"', "")),
    });
  }
}

/** JSON5 has no `#` comments, and no bare values such as `E` or `03`. */
function asJson5(token: string): string {
  if (token.startsWith("#")) return "";
  return /^["']|^(?:null|0|[1-9]\d*)$/.test(token) ? token : `"${token}"`;
}

function itemsOf(node: ValueNode): ValueNode[] {
  return node.type === "Array" ? node.elements.map(({ value }) => value) : [];
}

function membersOf(node: ValueNode): [string, MemberNode][] {
  const seen = new Set<string>();
  return (node.type === "Object" ? node.members : []).map((member) => {
    const key = member.name.type === "String" ? member.name.value : member.name.name;
    if (seen.has(key.toLowerCase())) {
      throw new FileFault(member.loc.start.line, {
        code: "json-duplicate-key",
        text: excerpt(key),
      });
    }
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
  known: string[];
  unknown: string[];
  isColumnFirst: boolean;
}

/** The fields of a ship. An array under a name may be `[column, row, direction]`. */
function fieldsOf(ship: ValueNode, name: string | null, keys: Keys): Entry["fields"] {
  const [col, row, direction, ...more] = itemsOf(ship).map(textOf);
  if (name !== null && col && row && direction && more.length === 0 && !readCellName(col)) {
    keys.isColumnFirst = true;
    return [
      ["col", col],
      ["row", row],
      ["direction", direction],
    ];
  }
  if (col && row && direction === undefined && readCellName(col) && !readCellName(row)) {
    return [
      ["cell", col],
      ["direction", row],
    ];
  }
  return fieldsUnder("cells", ship, keys);
}

function fieldsUnder(field: Field, node: ValueNode, keys: Keys): Entry["fields"] {
  const text = textOf(node);
  const isPlace = field === "cell" || field === "cells" || field === "end";
  if (isPlace && text && !/[a-z]/i.test(text))
    throw new FileFault(node.loc.start.line, { code: "bare-numbers" });
  if (text !== null) return text ? [[field, text]] : [];
  if (!isPlace) return [[field, "…"]];
  const inItems = itemsOf(node).flatMap((item) => fieldsUnder(field, item, keys));
  const members = membersOf(node);
  const isProtocolKey = (key: string): boolean => PROTOCOL_KEYS.includes(key.toLowerCase());
  // A ship in the protocol's form is whole, whatever else a program keeps beside it.
  const isWhole = members.filter(([key]) => isProtocolKey(key)).length === PROTOCOL_KEYS.length;
  const inMembers = members.flatMap(([key, { value }]) => {
    const inner = isWhole && !isProtocolKey(key) ? null : readField(key);
    keys[inner ? "known" : "unknown"].push(key);
    return inner ? fieldsUnder(inner, value, keys) : [];
  });
  // A list of one cell is a whole ship.
  const isSingle = field === "cells" && itemsOf(node).length === 1 && inItems.length === 2;
  return [...inItems, ...inMembers, ...(isSingle ? inItems : [])];
}
