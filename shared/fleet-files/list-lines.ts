/** Tells what each line of a list is: a comment, a title, a header or a ship. */
import { readCellName } from "../game/cell.ts";
import type { Line } from "./reading.ts";
import { lineOf } from "./text.ts";
import { isCaption, proseIndex, readDirection, readField, readInteger } from "./words.ts";
import { readShipKind, type Field } from "./words.ts";

export interface WordLine extends Line {
  /** Without separators, and without a comment at the line's end. */
  words: string[];
}

/** A `#` in a name, as in "Cruiser #2", starts no comment: one follows a digit, or has a space on each side. */
const BEFORE_COMMENT = /^(?:[^#\d]*\s(?=# \D)|\D*\d[^#]*(?=#))/;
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
  const headings = cells.filter(Boolean).length > 1 ? cells : wordsOf(text.replace("#", " "));
  if (proseIndex(text) < 0 && !/\bx\d?\b/i.test(text)) return null;
  const fields = headings.map(readField);
  const has = (...any: Field[]): boolean => any.some((field) => fields.includes(field));
  const isSized = has("direction", "horizontal", "vertical") && has("name", "length");
  const isPlaced =
    has("cells") || (has("row") && has("col")) || (has("cell") && (isSized || has("end")));
  // Words with only spaces between them may be a sentence.
  const unknown = headings.filter((heading, at) => heading && !fields[at]).length;
  const isWorded = headings !== cells && unknown * 3 > headings.length;
  return isPlaced && !isWorded && new Set(fields).size > 1 + (has("cells") ? -1 : 1)
    ? { headings, fields }
    : null;
}

const isSmallNumber = (word = ""): boolean => Math.abs(readInteger(word) ?? Infinity) < 1000;
const LIKE_A_NAME = /^(?:carr?i|aircr|battles|crui|subm|destr|patrol_?b)/i;

/**
 * Whether the line has what only a ship has, even if a part of it is mistyped. Where ships
 * are given `byCells`, a run of numbers is no sign of one.
 */
export function isLikeAShip({ text, words }: WordLine, byCells = false): boolean {
  if (isCaption(text)) return false;
  if (
    !/\p{L}{2}/u.test(text) ||
    words.every((word) => readDirection(word) ?? !/\p{L}{2}/u.test(word))
  ) {
    return true;
  }
  const hasDirection = words.some(readDirection);
  // The v2 of "Fleet v2" and the P1 of "Fleet of P1" are no cells.
  const cells = words.filter(
    (word) => readCellName(word) && (hasDirection || !/^(?:v\d|p[12])$/i.test(word)),
  );
  if (cells.length > 0) return true;
  if (readDirection(words.at(-1) ?? "") && (/\d/.test(text) || LIKE_A_NAME.test(words[0] ?? "")))
    return true;
  return words.some((word, at) => {
    const [before = "", after = ""] = [words[at - 1], words[at + 1]];
    return (
      isSmallNumber(word) &&
      ((!byCells && isSmallNumber(after)) || (readDirection(before) ?? readDirection(after)))
    );
  });
}

/** Whether a line that is not like a ship is a title, and not a ship that is badly mistyped. */
export function isTitle(line: WordLine, ships: WordLine[]): boolean {
  const { words } = line;
  const [first = ""] = words;

  const model = ships.at(-1)?.words ?? [];
  const isSameShape = (word: string, at: number): boolean =>
    Boolean(readDirection(word) && readDirection(model[at] ?? "")) ||
    (at === 0 && isSmallNumber(word) && isSmallNumber(model[0]));
  if (words.length === model.length && words.some(isSameShape)) return false;
  if (!LIKE_A_NAME.test(first) || words.length > 4) return true;
  // "Battleship" is also the game's name. It is a ship if the list has names, and lacks that one.
  const kinds = ships.flatMap((ship) => ship.words.map(readShipKind)).filter(Boolean);
  return (
    kinds.length === 0 ||
    /^battleships$/i.test(first) ||
    (/^battleship/i.test(first) && kinds.includes("battleship"))
  );
}
