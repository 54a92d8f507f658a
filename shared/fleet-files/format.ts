/** Tells a file's format from its content, and hands it to that format's reader. */
import { readColumnLabels } from "./grid-labels.ts";
import { readGrid } from "./grid.ts";
import { opensJson, readJson } from "./json.ts";
import { pickColumns } from "./named-columns.ts";
import { hasNamesAndCells, isNamedLine, readNamedColumns, readNamedCsv } from "./named-csv.ts";
import { FileFault, type Fleet, type Line, type Reading } from "./reading.ts";
import { isListLine, readShipList } from "./ship-list.ts";
import { proseIndex, wordLines, type WordLine } from "./words.ts";

interface Expectations {
  size: number | undefined;
  fleet: Fleet;
  requireCount: boolean;
}

export function readAnyFormat(lines: Line[], expected: Expectations): Reading {
  const { size, fleet, requireCount } = expected;
  if (lines.every(({ text }) => text.trim() === "")) {
    throw new FileFault(null, { code: "empty-file" });
  }
  const worded = wordLines(lines);
  const json = lines.find(opensJson);
  const above = worded.filter(({ number }) => json && number < json.number);
  if (json && !above.some((line) => isListLine(line) || isNamedLine(line))) {
    return readJson(lines.slice(lines.indexOf(json)), fleet);
  }
  const columns = pickColumns(lines);
  if (columns) return readNamedColumns(columns, fleet);
  if (worded.some(isNamedLine) || hasNamesAndCells(worded)) return readNamedCsv(worded, fleet);
  if (isGrid(lines, worded)) return readGrid(lines, size, fleet);
  return readShipList(lines, requireCount);
}

const WHOLE_SHIP = /(?:^| )-?\d+ -?\d+ [a-z]+ -?[1-9]/i;
const START_OF_SHIP = /(?:^| )-?\d+ -?\d+ [nesw]/i;
const WATER_SIGNS = /[._~-](?!\d).?[._~-]/;
const EMPTY_CELL = /(?:^|[,;\t])[,;\t] ?"?\w/;

/**
 * Nearly any short words could be taken for a grid's marks, so a file with numbers is a grid only
 * on good evidence. Otherwise a mistyped ship list would be read as some other fleet.
 */
function isGrid(lines: Line[], worded: WordLine[]): boolean {
  if (!worded.some(isListLine)) return true;
  if (worded.some(({ text }) => WHOLE_SHIP.test(text))) return lines.some(readColumnLabels);
  if (lines.some(readColumnLabels)) return true;

  const rows = lines.filter(({ text }) => text.trim() !== "" && proseIndex(text) < 0);
  const count = (test: (text: string) => boolean): number =>
    rows.filter((row) => test(row.text)).length;
  const isMostlyZeros = (text: string): boolean => {
    const cells = text.match(/[\w#*]/g) ?? [];
    return (
      cells.length >= 5 && cells.filter((cell) => /[0w]/i.test(cell)).length * 2 > cells.length
    );
  };
  if (count(isMostlyZeros) >= 3) return true;
  if (worded.some(({ text }) => START_OF_SHIP.test(text))) return false;
  return (
    count((text) => WATER_SIGNS.test(text)) * 2 > rows.length ||
    count((text) => EMPTY_CELL.test(text)) >= 2
  );
}
