/** Tells what a line is: a comment, a header, a title, a ship, or a row of a drawing. */
import { readCellName } from "../game/cell.ts";
import { readColumnLabels } from "./grid-lines.ts";
import type { Line } from "./reading.ts";
import { lineOf } from "./text.ts";
import { isCaption, proseOf, readDirection, readField, TITLE_WORD, type Field } from "./words.ts";

export interface WordLine extends Line {
  /** Without separators, and without a comment at the line's end. */
  words: string[];
}

export interface Header {
  headings: string[];
  fields: (Field | null)[];
}

/** Titles, headers and the signs of a format are looked for in this many lines, and words of each. */
export const SAMPLE = 120;
/** A comment follows a digit, or has a space on each side. "Cruiser #2" and "B2,#C2" have none. */
const BEFORE_COMMENT = /^(?:[^#\d]*\s(?=# \D)|\D*\d[^#]*(?=#(?![a-z]\d+\b|\d+\W+\w+\W+\d)))/i;
const TWO_WORDS = /\b(aircraft|patrol|horizontal|vertical) (carrier|boat|left|right|up|down)\b/gi;
const RANGE = /(?<=\b[a-z]\d{1,3}) ?(?:[-–]|\.\.|to) ?(?=[a-z]\d)/gi;
const NUMBERED_SHIP = /(?:^| )-?\d+ -?\d+ [neswhv][a-z]* -?[1-9]/i;
const LIKE_A_NAME = /carr?i|aircr|battles|crui|^sub|destr|patrol/i;

export const isComment = ({ text }: Line): boolean => /^[\s"]*(?:#|\/\/)/.test(text);
export const hasCell = ({ words }: WordLine): boolean => words.some(readCellName);

/** The lines that hold more than separators, a rule or a comment. */
export function wordLines(lines: Line[]): WordLine[] {
  return lines.flatMap((line) => {
    if (isComment(line) || /^[\s,;|:"'=+_\u2500-\u257f-]*$|^\*{6,}$/.test(line.text)) return [];
    const before = BEFORE_COMMENT.exec(line.text)?.[0];
    // Inside quotes, a # is part of its cell.
    const isCut = before !== undefined && before.split('"').length % 2 === 1;
    const { number, text, cells } = isCut ? lineOf(line.number, before) : line;
    return { number, text, cells, words: wordsOf(before ?? text) };
  });
}

function wordsOf(text: string): string[] {
  const plain = text.replace(TWO_WORDS, "$1_$2").replace(RANGE, " ");
  return plain.match(/(?:\d:\d|[^\s,;:|()[\]"'])+/g) ?? [];
}

/** Nearly any short words could be a grid's marks, so a file is a grid only if more of it is drawn. */
export function isList(all: WordLine[]): boolean {
  const lines = all.slice(0, SAMPLE);
  if (lines.some(readColumnLabels)) return false;
  const header = lines.findLastIndex(readHeader);
  if (header >= 0 && /\d/.test(lines[header + 1]?.text ?? "")) return true;
  const data = lines.filter(({ text }) => !TITLE_WORD.test(text) && !isCaption(text));
  const others = data.filter((line) => !hasCell(line) && !NUMBERED_SHIP.test(line.words.join(" ")));
  // A drawing with # for its ships may look like nothing but comments.
  return (
    data.length > 0 &&
    data.length - others.length >= others.filter(isDrawn).length &&
    /\d/.test(lines.map(({ text }) => text).join())
  );
}

/** Whether the line shows water: as a sign, as empty cells, or as one mark that fills most of it. */
function isDrawn({ text, cells }: Line): boolean {
  if (proseOf(text).length > 0 || readDirection(text)) return false;
  if (!/\d/.test(text) || /[._~-](?!\d)/.test(text)) return true;
  if (cells.some((cell, at) => cell && cells[at - 1] === "")) return true;
  const marks = (text.slice(0, SAMPLE).match(/-1|[^\s,;|"]/gu) ?? []).sort();
  const middle = marks[marks.length >> 1];
  return marks.length >= 5 && marks.filter((mark) => mark === middle).length * 2 > marks.length;
}

/** The columns, if the line names enough of them to place a ship. */
export function readHeader({ cells, text }: Line): Header | null {
  const isSeparated = cells.filter(Boolean).length > 1;
  const headings = isSeparated ? cells : wordsOf(text.replace("#", " "));
  if (
    headings.length > SAMPLE ||
    (proseOf(text).length === 0 && !/\bx\d?\W+y|\by\d?\W+x|^r\Wc\Wd\Wl$/i.test(text))
  )
    return null;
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

/** How many of each part of a ship the line has. A mistyped part still counts. */
function partsOf({ words }: WordLine): Record<"cells" | "numbers" | "ways" | "names", number> {
  const own = words.slice(0, SAMPLE).filter((word) => !TITLE_WORD.test(word));
  return {
    cells: Math.min(own.join(" ").match(/[a-z]\d{1,3}(?!\d)|\b\d\d?[a-z]\b/gi)?.length ?? 0, 2),
    numbers: Math.min(own.filter((word) => /^\W?\d{1,3}(?:\.0+)?\W?$/.test(word)).length, 3),
    ways: Number(own.some(readDirection)),
    names: Number(own.some((word) => LIKE_A_NAME.test(word))),
  };
}

/** Whether the line has enough to place a ship, in any form. */
export function isShip(line: WordLine): boolean {
  const { cells, ways, numbers } = partsOf(line);
  if (ways > 0 && (hasCell(line) || numbers > 1)) return true;
  return cells > 1 && hasCell(line) && !TITLE_WORD.test(line.text);
}

/**
 * A title is only what cannot be a spoilt ship: prose with under a third of the parts that the
 * file's ships have, or a sentence with under half of them.
 */
export function isTitle(line: WordLine, model: WordLine, hasBattleship: boolean): boolean {
  if (isCaption(line.text)) return true;
  const prose = proseOf(line.text).length;
  if (prose === 0 || isShip(line)) return false;
  const [own, usual] = [partsOf(line), partsOf(model)];
  // "Battleship" is also the game's name.
  if (/battleships/i.test(line.text) || (hasBattleship && /battleship/i.test(line.text)))
    own.names = 0;
  const parts = ["cells", "numbers", "ways", "names"] as const;
  const shared = parts.reduce((sum, part) => sum + Math.min(own[part], usual[part]), 0);
  const all = parts.reduce((sum, part) => sum + usual[part], 0);
  const isSentence =
    TITLE_WORD.test(line.text) || (line.words.length > 3 && prose > proseOf(model.text).length);
  const isPlaced = Math.min(own.cells, usual.cells) + Math.min(own.names, usual.names) > 0;
  return shared === 0 || (isSentence ? shared * 2 < all : !isPlaced && shared * 3 < all);
}
