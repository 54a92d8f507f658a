/** Makes a table of a grid's rows, from a sheet or from text, and takes the row labels off it. */
import { hasContent, type Top } from "./grid-lines.ts";
import { findWater, type Row } from "./grid-ships.ts";
import { faultAt, labelAfter } from "./reading.ts";
import { FRAME, type Line } from "./text.ts";

/** A label that stands apart from its row. Under column labels a number need not: `10..XX`. */
const LABEL = /^ *(\d{1,3}|[a-z])[:)]?(?= |$)/i;
const RUN_ON_LABEL = /^ *(\d{1,3}(?!\d)|[a-z](?=[:)]? |$))[:)]?/i;

export function cutIntoCells(lines: Line[], top: Top | undefined): Row[] {
  const separated = lines.filter((line) => line.cells.length > 1 && hasContent(line));
  // Tabs and bars may only frame a packed row, and a sheet may hold whole rows in its first column.
  const packed = separated.filter(
    ({ cells }) => cells.some((cell) => cell.length > 3) && cells.filter(Boolean).length <= 2,
  );
  return packed.length * 2 < separated.length ? cutSheet(lines, top) : cutText(lines, top);
}

/** Whether the rows' first cells are labels, which must then count up without a gap. */
function hasRowLabels(rows: Row[], hasTop: boolean): boolean {
  const starts = rows.map(({ cells: [first = ""] }) => first.toUpperCase().replace(/^0(?=\d)/, ""));
  const isNumber = /^\d/.test(starts[0] ?? "");
  // Ships that lie one under another may be marked 1, 2, 3 too, but their marks go on to the right.
  const isAlone = (at: number): boolean => rows[at]?.cells[0] !== rows[at]?.cells[1];
  const like = isNumber ? /^\d+$/ : /^[A-Z]+$/;
  const { size } = new Set(starts.filter((start, at) => like.test(start) && isAlone(at)));
  const origin = starts[0] === "0" ? "0" : isNumber ? "1" : "A";
  const wrong = starts.findIndex((start, at) => start !== labelAfter(origin, at));
  const [row, isExpected, isMost] = [rows[wrong], hasTop && isNumber, size * 2 > rows.length];
  if (!row) return rows.length > 5 || isExpected ? size > 0 : isMost && (rows.length > 1 || hasTop);
  if (!isMost || (size < 3 && !isExpected)) return false;
  // Some programs number the cells from 1 to 100, and list a ship as `21,22,23`.
  if (Number(row.cells[1]) > 9) throw faultAt(row, "header-needed");
  throw faultAt(row, "bad-labels");
}

function cutSheet(lines: Line[], top: Top | undefined): Row[] {
  const count = top?.labels.length ?? 0;
  const corner = top ? top.cells.findLastIndex(Boolean) + 1 - count : 0;
  const rows = lines.map(({ line, text, cells }) => ({
    line,
    cells: /^ *$/.test(text) ? [] : cells,
  }));
  const written = rows.filter(({ cells }) => cells.some(Boolean));
  const margin = Math.min(...written.map(({ cells }) => cells.findIndex(Boolean)));
  // Labels stand to the left of the first column. A table copied from a page may lack its corner.
  const isInside = top && margin >= Math.max(corner, 1);
  const end = margin < corner ? corner : undefined;
  const starts = written.map(({ line, cells }) => ({ line, cells: cells.slice(margin, end) }));
  const isLabelled = !isInside && hasRowLabels(starts, top !== undefined);
  // Bars that start every row may be a frame, or follow a first column of water.
  const isBarred = lines.every(({ text }) => /^ *(?:\||$)/.test(text)) && !top?.text.includes("|");
  if (isBarred && !isLabelled) throw faultAt(written[0] ?? { line: 1 }, "unclear-columns");
  // A gap may be a lost label, and a corner with no labels under it a mistyped first one.
  const hasGap = top?.cells.slice(Math.max(corner, 0), corner + count).includes("");
  if (top && (hasGap || (!isLabelled && top.cells[corner - 1])))
    throw faultAt(top, "unclear-columns");
  const after = isLabelled ? margin + 1 : 0;
  const start = Math.max(corner, after);
  return (isLabelled ? written : rows).map(({ line, cells }) => {
    if (cells.slice(after, start).some(Boolean)) throw faultAt({ line }, "unclear-columns");
    return { line, label: isLabelled ? cells[margin] : undefined, cells: cells.slice(start) };
  });
}

function cutText(file: Line[], top: Top | undefined): Row[] {
  const lines = file.map((line) => {
    const text = line.text.replace(/"|(?<![,;\t])[,;\t]+$/g, "").replace(/[\t|]/g, " ");
    const [{ length } = "", label = ""] = (top ? RUN_ON_LABEL : LABEL).exec(text) ?? [];
    const rest = " ".repeat(length) + text.slice(length);
    return { line: line.line, text, rest, cells: [label, rest.trim().charAt(0)] };
  });
  const isLabelled = hasRowLabels(lines.filter(hasContent), top !== undefined);
  const rows = (isLabelled ? lines.filter(hasContent) : lines).map((line) => {
    const [label, text] = isLabelled ? [line.cells[0], line.rest] : [undefined, line.text];
    const marks = [...text.matchAll(/(?<!\S)-1(?!\S)|\S/gu)];
    return { line: line.line, label, text, marks, cells: marks.map(([mark]) => mark) };
  });
  const isPacked = rows.some(({ text }) => /\S\S/u.test(text.replace(/(?<!\S)-1(?!\S)/g, "-")));
  const isWritten = findWater(rows.map(({ cells }) => cells)).length > 0;
  const widest = rows.map(({ marks }) => marks).sort((a, b) => b.length - a.length)[0] ?? [];
  return rows.map((row) => {
    const { text, marks } = row;
    if (isWritten) {
      // A gap may be water or spacing, and a word processor makes one long dash of two short ones.
      const shifts = marks.map(({ index }, at) => (widest[at]?.index ?? 0) - index);
      const isAskew = marks.length < widest.length && shifts.some((by) => by < 0 || by > 1);
      if (!isAskew && !(isPacked && /[ –—]/.test(text.trim()))) return row;
    } else if (top) {
      // Each mark stands under its column's label.
      const cells = top.labels.map(({ index, text: { length } }) =>
        text.slice(index, index + length).trim(),
      );
      const isBlank = marks.length === 0 && text.length < (top.labels.at(-1)?.index ?? 0);
      const hasRoom = !isLabelled || (top.labels[0]?.index ?? 0) > 1;
      if (hasRoom && cells.join("") === row.cells.join(""))
        return isBlank ? row : { ...row, cells };
    } else if (!isLabelled && !(isPacked ? /(\S) {1,2}\1 {1,2}\1/ : /\S {1,2}\S/).test(text)) {
      // With neither, each character is a cell. But `X X X` could be one ship or three.
      return {
        ...row,
        cells: Array.from(text.slice(text.indexOf(FRAME) + 1).trimEnd(), (mark) => mark.trim()),
      };
    }
    throw faultAt(row, "unclear-columns");
  });
}
