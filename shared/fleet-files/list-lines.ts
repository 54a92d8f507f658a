/** Tells what each line of a list is: a comment, a title, a header or a ship. */
import { readCellName } from "../game/cell.ts";
import type { Line } from "./reading.ts";
import { lineOf, MAX_ROW_LENGTH } from "./text.ts";
import { hasTitleWord, isCaption, NAMED_LENGTHS, proseIndex, readDirection } from "./words.ts";
import { readField, readInteger, readShipKind, type Field } from "./words.ts";

export interface WordLine extends Line {
  /** Without separators, and without a comment at the line's end. */
  words: string[];
}

/** A `#` in a name, as in "Cruiser #2", starts no comment: one follows a digit, or has a space on each side. */
const BEFORE_COMMENT = /^(?:[^#\d]*\s(?=# \D)|\D*\d[^#]*(?=#))/;
const MAX_HEADINGS = 100;
const TWO_WORDS = /\b(aircraft|patrol|horizontal|vertical) (carrier|boat|left|right|up|down)\b/gi;
const RANGE = /(?<=\b[a-z]\d{1,3}) ?(?:[-–]|\.\.|to) ?(?=[a-z]\d)/gi;

export function isComment({ text }: Line): boolean {
  return /^[\s"]*(?:#|\/\/)/.test(text);
}

/** The lines that hold more than separators, a rule or a comment. */
export function wordLines(lines: Line[]): WordLine[] {
  return lines.flatMap((line) => {
    if (isComment(line) || /^[\s,;|:"'=+*_\u2500-\u257f-]*$/.test(line.text)) return [];
    const before = BEFORE_COMMENT.exec(line.text)?.[0];
    const words = wordsOf(before ?? line.text);
    // Inside quotes, a # is part of its cell.
    const isCut = before !== undefined && before.split('"').length % 2 === 1;
    return [{ ...(isCut ? lineOf(line.number, before) : line), words }];
  });
}

function wordsOf(text: string): string[] {
  const plain = text.replace(TWO_WORDS, "$1_$2").replace(RANGE, " ");
  return plain.match(/(?:\d:\d|[^\s,;:|()[\]"'])+/g) ?? [];
}

export interface Header {
  headings: string[];
  fields: (Field | null)[];
}

/** The columns, if the line names enough of them to place a ship. */
export function readHeader({ cells, text }: Line): Header | null {
  if (text.length > MAX_ROW_LENGTH) return null;
  if (proseIndex(text) < 0 && !/\bx\d?\b/i.test(text)) return null;
  const isSeparated = cells.filter(Boolean).length > 1;
  const headings = isSeparated ? cells : wordsOf(text.replace("#", " "));
  if (headings.length > MAX_HEADINGS) return null;
  const fields = headings.map(readField);
  const has = (...any: Field[]): boolean => any.some((field) => fields.includes(field));
  const isSized = has("direction", "horizontal", "vertical") && has("name", "length");
  const isPlaced =
    has("cells") || (has("row") && has("col")) || (has("cell") && (isSized || has("end")));
  // Words with only spaces between them may be a sentence.
  const isSentence = !isSeparated && fields.filter((field) => !field).length * 3 > fields.length;
  const fewest = has("cells") && isSeparated ? 2 : 3;
  return isPlaced && !isSentence && new Set(fields).size >= fewest ? { headings, fields } : null;
}

export const hasCell = ({ words }: WordLine): boolean => words.some(readCellName);
const hasDirection = ({ words }: WordLine): boolean => words.some(readDirection);
const isSmallNumber = (word = ""): boolean => Math.abs(readInteger(word) ?? Infinity) < 1000;
const LIKE_A_NAME = /carr?i|aircr|battles|crui|subm|destr|patrol_?b/i;

/**
 * Whether the line has what only a ship has, even if a part of it is mistyped. `model` is a ship of
 * the same file, since what is a sign of a ship in one format is a title in another.
 */
export function isLikeAShip(line: WordLine, model?: WordLine): boolean {
  const { text, words } = line;
  const byCells = model !== undefined && hasCell(model);
  const endsInDirection = readDirection(words.at(-1) ?? "") !== null;
  if (isCaption(text)) return false;
  if (!/\d/.test(text)) return byCells && endsInDirection && LIKE_A_NAME.test(words[0] ?? "");
  if (hasCell(line) && hasDirection(line)) return true;
  if (byCells && /^\W*(?:\d{4}|v\d|\d\.\d)\W*$/.test(text)) return false;
  if (!/\p{L}{2}/u.test(text) || endsInDirection) return true;
  // The v2 of "Ann v2" and the P1 of "Ships of P1" are no cells.
  if (words.some((word) => readCellName(word) && !/^(?:v\d|p[12])$/i.test(word))) {
    const isOtherForm = model !== undefined && hasDirection(model);
    return !isOtherForm || (byCells && !hasTitleWord(text));
  }
  if (byCells && hasTitleWord(text)) return false;
  return words.some((word, at) => {
    const [before = "", after = ""] = [words[at - 1], words[at + 1]];
    if (!isSmallNumber(word)) return false;
    return (!byCells && isSmallNumber(after)) || [before, after].some(readDirection);
  });
}

/** Whether a line that is not like a ship is a title, and not a ship that is badly mistyped. */
export function isTitle(line: WordLine, ships: WordLine[]): boolean {
  if (isCaption(line.text) || (hasTitleWord(line.text) && !line.words.some(readShipKind)))
    return true;
  const model = ships.at(-1);
  if (model && hasSameShape(line, model)) return false;
  const isBrokenCell = /^\W*[a-z]\W*$|\b[a-z]\d+-|-[a-z]\d+\b/i.test(line.text);
  if (
    isBrokenCell &&
    ships.some(({ words }) => readCellName(words[0] ?? "") ?? words.filter(readCellName)[1])
  )
    return false;
  const kinds = new Set<string>(
    ships.flatMap(({ words }) => words.flatMap((word) => readShipKind(word) ?? [])),
  );
  const first = line.words[0]?.toLowerCase() ?? "";
  if (kinds.size === 0 || line.words.length > 4 || first === "battleships") return true;
  // "Battleship" is also the game's name. It is a ship if the list lacks that one.
  if (first.startsWith("battleship")) return kinds.has("battleship");
  const lacking = Object.keys(NAMED_LENGTHS).filter((kind) => !kinds.has(kind));
  const isCutShort = lacking.length > 1 && lacking.some((kind) => kind.startsWith(first));
  return !isCutShort && !LIKE_A_NAME.test(first);
}

/** Whether the line has as many fields as the ship, with a direction or numbers in the same places. */
function hasSameShape(line: WordLine, ship: WordLine): boolean {
  const isSeparated = ship.cells.length > 1 && line.cells.length === ship.cells.length;
  const [own, model] = isSeparated ? [line.cells, ship.cells] : [line.words, ship.words];
  if (own.length !== model.length) return false;
  const hasSameDirection = own.some(
    (word, at) => readDirection(word) && readDirection(model[at] ?? ""),
  );
  if (hasSameDirection && (isSeparated || /\d/.test(line.text))) return true;
  if (!isSeparated && own.filter((word) => proseIndex(word) >= 0).length > 1) return false;
  const numbers = own.map((word, at) => isSmallNumber(word) && isSmallNumber(model[at]));
  const fewest = isSeparated && line.words.length > 2 ? 1 : 2;
  return numbers[0] === true || numbers.filter(Boolean).length >= fewest;
}
