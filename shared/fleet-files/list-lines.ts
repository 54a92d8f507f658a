/** Sorts the lines of a list into comments, titles, a header and ships. */
import { readCellName } from "../game/cell.ts";
import { readColumnLabels } from "./grid-lines.ts";
import { skippedLines, type ReadingNote } from "./notes.ts";
import { faultAt } from "./reading.ts";
import { FRAME, lineOf, type Line } from "./text.ts";
import { isCaption, isNumber, proseOf, readDirection, readField, TITLE_WORD } from "./words.ts";
import type { Field } from "./words.ts";

/** The words are without separators, and without a comment at the line's end. */
export type WordLine = Line & { words: string[] };
/** Each column's heading, and its field if it names one. */
export type Header = [string, Field | null][];

interface ListLines {
  header: Header | null;
  body: [WordLine, ...WordLine[]];
  notes: ReadingNote[];
}

/** Titles, headers and the signs of a format are looked for in this many lines, and words of each. */
export const SAMPLE = 120;
/** A comment follows a digit, or has a space on each side. "Cruiser #2" and "B2,#C2" have none. */
const BEFORE_COMMENT = /^(?:[^#\d]*\s(?=# \D)|\D*\d[^#]*(?=#(?![a-z]\d+\b|\d+\W+\w+\W+\d)))/i;
const TWO_WORDS = /\b(aircraft|patrol|horizontal|vertical) (carrier|boat|left|right|up|down)\b/gi;
const RANGE = /(?<=\b[a-z]\d{1,3}) ?(?:[-–]|\.\.|to) ?(?=[a-z]\d)/gi;
const LIKE_A_NAME = /carr?i|aircr|battles|crui|\bsub|destr|patrol/i;
const NUMBERED_SHIP = /(?:^| )-?\d+ -?\d+ [neswhv][a-z]* -?[1-9]/i;

export const isComment = ({ text }: Line): boolean => /^[ \t"]*(?:#|\/\/)/.test(text);
export const hasCell = ({ words }: WordLine): boolean => words.some(readCellName);

/** Null if the file is no list. */
export function findListLines(file: Line[]): ListLines | null {
  const lines = wordLines(file);
  const top = lines.slice(0, SAMPLE);
  const headers = top.map(readHeader);
  const headerAt = headers.findLastIndex(Boolean);
  if (top.some(readColumnLabels)) return null;
  if (!(headerAt >= 0 && /\d/.test(top[headerAt + 1]?.text ?? "")) && !isList(top)) return null;
  const ships = top.filter(isShip);
  const start = headerAt < 0 ? top.findIndex((line) => !isTitle(line, ships)) : headerAt + 1;
  const [first, ...rest] = start < 0 ? [] : lines.slice(start);
  if (!first) throw faultAt(lines[0] ?? { line: 1 }, "unknown-format");
  const stray = top.slice(0, Math.max(headerAt, 0)).find(isShip);
  if (stray) throw faultAt(stray, "odd-line");
  const above = file.filter(({ line }) => line < first.line).slice(-SAMPLE);
  const [own, hasCells] = [headers[headerAt], [first, ...rest].some(hasCell)];
  // Only a ship list has a count above numbers. Elsewhere one number may be a ship cut short.
  const isCut = own && own[0]?.[1] !== "row" && !hasCells && first.words.length === 1;
  if (isCut) throw faultAt(first, "not-a-ship");
  // Under a heading that is only partly understood, or a comment, the usual order could be wrong.
  const swapped = own || hasCells ? undefined : above.findLast(isOtherOrder);
  const remark = swapped && readHeader(swapped);
  if (swapped && !remark?.every(([, field]) => field)) throw faultAt(swapped, "header-needed");
  const notes = skippedLines(own ? headerAt : start, file.filter(isComment).length);
  return { header: own ?? remark ?? null, body: [first, ...rest], notes };
}

/** The lines that hold more than separators, a rule or a comment. */
export function wordLines(lines: Line[]): WordLine[] {
  return lines.flatMap((whole) => {
    if (isComment(whole) || /^[\s,;|:"'=+_\u2500-\u257f-]*$|^\*{6,}$/.test(whole.text)) return [];
    const before = whole.text.includes(FRAME) ? undefined : BEFORE_COMMENT.exec(whole.text)?.[0];
    // Inside quotes, a # is part of its cell.
    const isCut = before !== undefined && before.split('"').length % 2 === 1;
    const { line, text, cells } = isCut ? lineOf(whole.line, before) : whole;
    return { line, text, cells, words: wordsOf(before ?? text) };
  });
}

function wordsOf(text: string): string[] {
  const plain = text.replace(TWO_WORDS, "$1_$2").replace(RANGE, " ");
  return plain.match(/(?:\d:\d|[^\s,;:|()[\]"'])+/g) ?? [];
}

/** Nearly any short words could be a grid's marks, so a file is a grid only if more of it is drawn. */
function isList(lines: WordLine[]): boolean {
  const isHeading = ({ text }: Line): boolean => TITLE_WORD.test(text) || isCaption(text);
  const data = lines.filter((line) => !isHeading(line) || isShip(line));
  const others = data.filter((line) => !hasCell(line) && !NUMBERED_SHIP.test(line.words.join(" ")));
  const isListed = data.length - others.length >= others.filter(isDrawn).length;
  return isListed && data.length > 0 && lines.some(({ text }) => /\d/.test(text));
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
function readHeader({ cells, text }: Line): Header | null {
  if (proseOf(text).length === 0 && !/\bx\d?\W+y|\by\d?\W+x|^r\Wc\Wd\Wl$/i.test(text)) return null;
  const isSeparated = cells.filter(Boolean).length > 1;
  const headings = isSeparated ? cells : wordsOf(text.replace("#", " "));
  const fields = headings.length > SAMPLE ? [] : headings.map(readField);
  const has = (...any: Field[]): boolean => any.some((field) => fields.includes(field));
  const isSized =
    has("end") || (has("direction", "horizontal", "vertical") && has("name", "length"));
  const isPlaced = has("cells") || (has("row") && has("col")) || (has("cell") && isSized);
  // Words with only spaces between them may be a sentence.
  const isSentence = !isSeparated && fields.filter((field) => !field).length * 3 > fields.length;
  const isShort = new Set(fields).size < (has("cells") && isSeparated ? 2 : 3);
  const isData = headings.some((h, at) => !fields[at] && /^[a-z]?\d+$/i.test(h));
  if (!isPlaced || isSentence || isShort || isData) return null;
  // Beside a whole cell, its row and column say nothing new.
  const used = fields.map((f) => (has("cell") && (f === "row" || f === "col") ? null : f));
  return headings.map((heading, at) => [heading, used[at] ?? null]);
}

/** Under a header that is only partly understood, the usual order could mirror the fleet. */
function isOtherOrder({ text }: Line): boolean {
  const fields = (text.slice(0, SAMPLE).match(/\p{L}+/gu) ?? []).map(readField);
  const [one, two] = fields;
  const isOther = one === "col" || two === "row" || /^(?!row).*,.*,direction$/.test(fields.join());
  return isOther && fields.length > 2 && fields.length < 6;
}

/** Whether the line has enough to place a ship, in any form. */
export function isShip({ text, words }: WordLine): boolean {
  const cells = words.filter(readCellName).length;
  if (cells > 1 && !TITLE_WORD.test(text)) return true;
  return (cells > 0 || words.filter(isNumber).length > 1) && words.some(readDirection);
}

/** A title is only what cannot be a spoilt ship: prose with no part that only ships have. */
function isTitle(line: WordLine, ships: WordLine[]): boolean {
  const { text, words, cells } = line;
  if (proseOf(text).length === 0 || isShip(line)) return isCaption(text);
  // "Battleship" is also the game's name, so it is a ship's only where the others lack it.
  const listed = ships.map((ship) => ship.text).join();
  const isGame =
    /battleships/i.test(text) || (/battleship/i.test(text) && /battleship/i.test(listed));
  const isNamed = LIKE_A_NAME.test(text) && LIKE_A_NAME.test(listed) && !isGame;
  const isPlaced = /[a-z]\d{1,3}(?!\d)|\b\d\d?[a-z]\b/i.test(text);
  const values = words.filter((word) => /^\W?\d{1,3}\W?$/.test(word) || readDirection(word));
  const isRange = isPlaced && !ships.some((ship) => ship.words.some(readDirection));
  const isHeading = TITLE_WORD.test(text) && !TITLE_WORD.test(listed) && !isRange;
  if (isHeading) return !isNamed || (!isPlaced && values.length === 0);
  const isAimed = values.some(readDirection) && !values.every(readDirection);
  const most =
    isAimed || cells.filter(Boolean).length > 1 ? 0 : Math.max(1, proseOf(text).length - 1);
  return !isNamed && !isPlaced && values.length <= most;
}
