/** The words of fleet files: numbers, directions, ships' names, and the names of fields. */
import type { Direction } from "../game/ship.ts";

/** A word without its case, spaces and punctuation. */
function keyOf(word: string): string {
  return word.toLowerCase().replace(/[^\p{L}\d]/gu, "");
}

/** A whole number, which a spreadsheet may have written as `3.0`. */
export const isNumber = (word = ""): boolean => /^[+-]?\d+(?:\.0{1,2})?$/.test(word);

const DIRECTIONS: [RegExp, Direction][] = [
  [/^(?:n|north|up|vu|vertical[ _-]?up)$/i, "N"],
  [/^(?:e|east|right|hr?|hor|horiz|across|horizontal(?:ly|[ _-]?right)?)$/i, "E"],
  [/^(?:s|south|down|vd?|vertical(?:ly|[ _-]?down)?)$/i, "S"],
  [/^(?:w|west|left|hl|horizontal[ _-]?left)$/i, "W"],
];

/** A point of the compass, or horizontal or vertical. */
export function readDirection(word: string): Direction | null {
  return DIRECTIONS.find(([spelling]) => spelling.test(word))?.[1] ?? null;
}

/** Editions of the game differ on the Destroyer. */
export const NAMED_LENGTHS = {
  carrier: [5],
  battleship: [4],
  cruiser: [3],
  submarine: [3],
  patrolboat: [2],
  destroyer: [2, 3],
};
export type ShipKind = keyof typeof NAMED_LENGTHS;

/** The kind of ship that a name such as "Aircraft_Carrier" or "Cruiser #2" stands for. */
export function readShipKind(name: string): ShipKind | null {
  const key = keyOf(name).replace(/^aircraft|\d\d?$/g, "");
  return Object.hasOwn(NAMED_LENGTHS, key) ? (key as ShipKind) : null;
}

const [START, END] = ["(?:start|first|from|bow|head|origin)", "(?:end|last|to|stern|tail)"];
const [ROW, COL] = ["(?:row|y|zeile|ligne|fila)", "(?:col|column|x|spalte|colonne|columna)"];
const CELL = "(?:cell|square|pos|position|location|loc|coord|coordinate|point|feld)";
const axis = (end: string, name: string): string => `${end}${CELL}?${name}|${name}${end}`;

const FIELDS = Object.entries({
  name: "name|ship|type|class|kind|boat|vessel|typeofship|schiff",
  row: `${axis(`${START}?`, ROW)}|${ROW}(?:1|index|number|${CELL})|r`,
  col: `${axis(`${START}?`, COL)}|${COL}(?:1|index|letter|number|${CELL})|c`,
  endRow: `${axis(END, ROW)}|${ROW}2`,
  endCol: `${axis(END, COL)}|${COL}2`,
  direction: "dir|direction|orientation|heading|facing|axis|alignment|horizorver|hv|richtung|d",
  cell: `${START}(?:ing)?${CELL}?|${CELL}\\d?`,
  end: `${END}(?:ing)?${CELL}?`,
  cells: `${CELL}s|tiles`,
  horizontal: "(?:is)?horizontal",
  vertical: "(?:is)?vertical",
  length: "len|length|size|decks|lä?nge|l",
}).map(([field, names]) => [field, new RegExp(`^(?:ship)?(?:${names})$`)] as [Field, RegExp]);

export type Field =
  | ("name" | "direction" | "horizontal" | "vertical" | "length")
  | ("row" | "col" | "endRow" | "endCol" | "cell" | "end" | "cells");

/** The field that a column's heading or a JSON key names. */
export function readField(heading: string): Field | null {
  const key = keyOf(heading);
  return FIELDS.find(([, names]) => names.test(key))?.[0] ?? null;
}

/** A title with no word in it: `10x10`, a year or a date. */
export function isCaption(text: string): boolean {
  const caption = /^(?:([1-9]\d{0,2}) ?[x×] ?\1|20\d\d(?:-\d\d-\d\d)?|\d\d?[-/.]\d\d?[-/.]\d{4})$/i;
  return caption.test(text.replace(/[,;"]/g, " ").trim());
}

/** Words that titles have and ships do not, as in "Room B2" or "Player,1". */
export const TITLE_WORD = /\b(?:fleet|player|team|room|game|round|plan|board|layout|version)\d*\b/i;

/** The words of prose: three letters or more, but not marks in a run, as `XXX` or `PPQQ` are. */
export function proseOf(text: string): string[] {
  const words = text.match(/\p{L}{3,}|\p{Lo}{2}/gu) ?? [];
  return words.filter((word) => !/(.)\1\1|^(?:(.)\2)+$/iu.test(word));
}
