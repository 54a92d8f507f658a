/** Reads a fleet that is drawn as a grid. */
import { cellAt, type Cell } from "../game/cell.ts";
import { LIMITS } from "../core/limits.ts";
import type { CellName } from "./problems.ts";
import { excerpt, FileFault, type Fleet, type Line, type Reading } from "./reading.ts";
import { cutIntoCells, isWaterSign, isWaterW, type Row } from "./grid-cells.ts";
import { layOut } from "./grid-layout.ts";
import { findGridLines, unknownFormat } from "./grid-lines.ts";
import { findShips, type Marks } from "./grid-ships.ts";
import { STRIDE } from "./grid-split.ts";

const MARK = /^[\p{L}\p{N}\p{So}#*@+•](?<!\uFFFD)$/u;

export function readGrid(file: Line[], boardSize: number | undefined, fleet: Fleet): Reading {
  const lines = findGridLines(file);
  const { rows, size } = layOut(cutIntoCells(lines), lines, boardSize);
  const columns = lines.top?.labels.map(({ text }) => text) ?? [];
  const marks = marksOf(rows);
  const cells = rows.flatMap((row) => row.cells);
  // A few letters with no water about them are more likely a stray note than a fleet.
  if (!lines.top && cells.length - marks.size < 2 && rows.length < 3) {
    throw unknownFormat(rows[0]?.line ?? null);
  }

  const lineOf = ({ row }: Cell): number => rows[row]?.line ?? 1;
  const nameCell = ({ row, col }: Cell): CellName => {
    const across = columns[col] ?? String(col + 1);
    const down = rows[row]?.label?.toUpperCase() ?? String(row + 1);
    if (/\d/.test(across) === /\d/.test(down))
      return { form: "row-column", row: down, col: across };
    return { form: "name", name: /\d/.test(down) ? across + down : down + across };
  };
  const faultAt: Marks["faultAt"] = (start, problem) => {
    const cell = cellAt(start, STRIDE);
    return new FileFault(lineOf(cell), {
      ...problem,
      mark: marks.get(start) ?? "",
      cell: nameCell(cell),
    });
  };
  const signs = [cells.includes("-"), columns[0] === "0" && rows[0]?.label === "0"];
  const likeSolo = signs.every(Boolean) ? "exactly" : signs.some(Boolean) ? "partly" : "no";

  const ships = findShips({ marks, likeSolo, faultAt }, fleet)
    .sort((a, b) => a.start - b.start)
    .map(({ start, step, length }) => {
      const cell = cellAt(start, STRIDE);
      const direction = step === 1 ? ("E" as const) : ("S" as const);
      return { row: cell.row, col: cell.col, direction, length, line: lineOf(cell) };
    });
  return { ships, nameCell, size };
}

function marksOf(rows: Row[]): Map<number, string> {
  const written = rows.flatMap(({ cells }) => cells.filter(Boolean));
  const width = Math.max(...rows.map(({ cells }) => cells.findLastIndex(Boolean) + 1));
  const height = rows.findLastIndex(({ cells }) => cells.some(Boolean)) + 1;
  const wIsWater = isWaterW(written, width * height);
  const marks = new Map<number, string>();
  for (const [row, { line, cells }] of rows.entries()) {
    for (const [col, cell] of cells.slice(0, LIMITS.maxSize).entries()) {
      const mark = cell.toUpperCase();
      if (cell === "" || isWaterSign(cell) || (mark === "W" && wIsWater)) continue;
      if (!MARK.test(cell)) {
        throw new FileFault(line, { code: "bad-grid-cell", text: excerpt(cell) });
      }
      marks.set(row * STRIDE + col, mark);
    }
  }
  return marks;
}
