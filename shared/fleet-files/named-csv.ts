/** Reads named ships, one a line: `Carrier,B3,H`. */
import { columnLetter, readCellName, type Cell } from "../game/cell.ts";
import type { Columns } from "./named-columns.ts";
import { isShipName, withLengths, type NamedShip } from "./names.ts";
import type { CellName } from "./problems.ts";
import { excerpt, FileFault, type Fleet, type Reading } from "./reading.ts";
import { proseIndex, readDirection, readInteger, wordLines, type WordLine } from "./words.ts";

export function readNamedCsv(lines: WordLine[], fleet: Fleet): Reading {
  const data = lines.slice(lines.findIndex((line) => !isTitle(line)));
  return { ships: withLengths(data.map(readShip), fleet), nameCell };
}

export function readNamedColumns({ lines, lengths }: Columns, fleet: Fleet): Reading {
  const ships = withLengths(wordLines(lines).map(readShip), fleet);
  for (const { line, length } of ships) {
    const given = lengths.get(line);
    if (!given || readInteger(given) === length) continue;
    throw new FileFault(line, { code: "length-contradicts-name", length, text: excerpt(given) });
  }
  return { ships, nameCell };
}

/** Whether a line shows that the file is of this format. */
export function isNamedLine({ words }: WordLine): boolean {
  if (words.length < 3 || proseIndex(words[0] ?? "") < 0) return false;
  const at = words.findIndex(readCellName);
  if (at > 0 && readDirection(words.slice(at + 1).join(" "))) return true;
  return startsWithName(words) && readDirection(words.at(-1) ?? "") !== null;
}

/** One such line could be a title, such as "Battleship v2". */
export function hasNamesAndCells(lines: WordLine[]): boolean {
  return lines.filter(({ words }) => startsWithName(words) && words.some(readCellName)).length > 1;
}

function startsWithName(words: string[]): boolean {
  return [1, 2].some((count) => isShipName(words.slice(0, count).join("")));
}

/** A mistyped ship must not pass for a title, though a title may well start with "Battleship". */
function isTitle({ text, words }: WordLine): boolean {
  const hasCell = words.some(readCellName);
  const endsInDirection = readDirection(words.at(-1) ?? "") !== null;
  if (!startsWithName(words)) {
    return !((hasCell && words.some(readDirection)) || (endsInDirection && /\d/.test(text)));
  }
  if (hasCell || endsInDirection) return false;
  return /^battleship/i.test(text) || words.length > 4;
}

function readShip({ number: line, text, words }: WordLine): NamedShip {
  const at = words.findIndex(readCellName);
  const cell = readCellName(words[at] ?? "");
  const heading = words.slice(at + 1).join(" ");
  if (!cell || at === 0 || heading === "") {
    throw new FileFault(line, { code: "bad-named-ship", text: excerpt(text) });
  }
  const direction = readDirection(heading);
  if (!direction) {
    throw new FileFault(line, {
      code: "bad-direction",
      directions: "named",
      text: excerpt(heading),
    });
  }
  return { name: words.slice(0, at).join(" "), ...cell, direction, line };
}

function nameCell({ row, col }: Cell): CellName {
  const letter = columnLetter(col);
  return letter
    ? { form: "name", name: `${letter}${row + 1}` }
    : { form: "column-row", row: String(row + 1), col: String(col + 1) };
}
