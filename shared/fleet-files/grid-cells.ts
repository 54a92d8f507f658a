/** Cuts a grid's rows into a label and cells: as a sheet's, at spaces, or one to a character. */
import { FIRST_LABELS, hasContent, isLikeRow, labelAfter, notARow } from "./grid-lines.ts";
import type { ColumnLabel, GridLines } from "./grid-lines.ts";
import { findWater, type Row } from "./grid-ships.ts";
import { excerpt, FileFault, type Line } from "./reading.ts";
import { proseOf } from "./words.ts";

const misaligned = (line: number): FileFault => new FileFault(line, { code: "unclear-columns" });
const charactersOf = (text: string): string[] => Array.from(text, (character) => character.trim());
const marksOf = ({ text }: Line): string[] => text.match(/(?<!\S)-1(?!\S)|\S/gu) ?? [];
const indentOf = ({ text }: Line): number => text.search(/\S/);

export function cutIntoCells({ rows, top, labels }: GridLines): Row[] {
  const separated = rows.filter(({ cells }) => cells.length > 1);
  // Tabs and bars may only frame a packed row, and a sheet may hold whole rows in its first column.
  const framing = separated.filter(
    ({ cells }) => cells.some((cell) => cell.length > 3) && cells.filter(Boolean).length <= 2,
  );
  if (framing.length * 2 < separated.filter(hasContent).length) return cutSheet(rows, top, labels);
  const plain = (text: string): string =>
    text.replace(/"|(?<![,;\t])[,;\t]+$/g, "").replace(/[\t|]/g, " ");
  return cutText(
    rows.map((row) => ({ ...row, text: plain(row.text) })),
    labels,
  );
}

/** Whether the rows start with labels, which must then count up without a gap. */
function hasRowLabels(
  rows: { line: number; first: string; second?: string }[],
  hasTop: boolean,
): boolean {
  const starts = rows.map(({ first }) => first.toUpperCase().replace(/^0(?=\d)/, ""));
  const [first = ""] = starts;
  const isNumber = /^\d/.test(first);
  // Ships that lie one under another may be marked 1, 2, 3 too, but their marks go on to the right.
  const { size: different } = new Set(
    starts.filter(
      (start, at) =>
        /\d/.test(start) === isNumber &&
        /^\w+$/.test(start) &&
        rows[at]?.first !== rows[at]?.second,
    ),
  );
  const origin = FIRST_LABELS.includes(first) ? first : isNumber ? "1" : "A";
  const wrong = starts.findIndex((start, at) => start !== labelAfter(origin, at));
  const row = rows[wrong];
  if (!row)
    return (
      different > (rows.length > 5 || (hasTop && isNumber) ? 0 : rows.length / 2) &&
      (rows.length > 1 || hasTop)
    );
  if (different < (hasTop && isNumber ? 1 : 3) || different * 2 <= rows.length) return false;
  // Some programs number the cells from 1 to 100, and list a ship as `21,22,23`.
  if (Number(row.second) > 9) throw new FileFault(row.line, { code: "header-needed" });
  const expected = labelAfter(origin, wrong);
  throw new FileFault(row.line, { code: "bad-row-label", expected, text: excerpt(row.first) });
}

function cutSheet(lines: Line[], top: Line | undefined, labels: ColumnLabel[]): Row[] {
  // Bars that only separate the cells start every row too, if the first column is water.
  const barred = lines.filter(({ text }) => text.trim() !== "");
  const isFramed =
    barred.every(({ text }) => /^\s*\|/.test(text)) &&
    (top
      ? /^[\s|]/.test(top.text)
      : barred.every(
          ({ text, cells }) =>
            !text.includes("||") || (text.endsWith("|") && cells.length !== barred.length),
        ));
  const cut = ({ text, cells }: Line): string[] => {
    if (cells.length === 1 && text.trim() === "") return [];
    return isFramed ? cells.slice(1, /\|\s*$/.test(text) ? -1 : undefined) : cells;
  };
  const rows = lines.map((line) => ({ line: line.number, cells: cut(line) }));
  const written = rows.filter(({ cells }) => cells.some(Boolean));
  const margin = Math.min(...written.map(({ cells }) => cells.findIndex(Boolean)));
  const corner = top ? cut(top).findLastIndex(Boolean) + 1 - labels.length : 0;
  const starts = written.map(({ line, cells }) => {
    return { line, first: cells[margin] ?? "", second: margin < corner ? "" : cells[margin + 1] };
  });
  // Labels stand to the left of the first column. A table copied from a page may lack its corner.
  const isLabelled =
    (!top || margin < Math.max(corner, 1)) && hasRowLabels(starts, top !== undefined);
  // A corner with no labels under it may be a mistyped first label, and a gap a lost one.
  if (
    top &&
    (cut(top)
      .slice(Math.max(corner, 0), corner + labels.length)
      .includes("") ||
      (!isLabelled && cut(top)[corner - 1]))
  )
    throw misaligned(top.number);
  const start = Math.max(corner, isLabelled ? margin + 1 : 0);
  return (isLabelled ? written : rows).map(({ line, cells }) => {
    if (cells.slice(isLabelled ? margin + 1 : 0, start).some(Boolean)) throw misaligned(line);
    return { line, label: isLabelled ? cells[margin] : undefined, cells: cells.slice(start) };
  });
}

function cutText(lines: Line[], columns: ColumnLabel[]): Row[] {
  const [firstColumn] = columns;
  // Under column labels, a row's number may run straight into its cells: `10..XX`.
  const label = firstColumn
    ? /^ *(\d{1,3}(?!\d)|[a-z](?=[:)]? |$))[:)]?/i
    : /^ *(\d{1,3}|[a-z])[:)]?(?= |$)/i;
  const written = lines.filter(hasContent);
  const starts = written.map(({ number, text }) => {
    const [whole = "", first = ""] = label.exec(text) ?? [];
    return { line: number, first, second: text.slice(whole.length).trim().charAt(0) };
  });
  const isLabelled = hasRowLabels(starts, firstColumn !== undefined);
  const unlabel = (line: Line): Line => ({
    ...line,
    text: line.text.replace(label, ({ length }) => " ".repeat(length)),
  });
  const bodies = isLabelled ? written.map(unlabel) : lines;
  const isPacked = bodies.some(({ text }) => /\S\S/u.test(text.replace(/(?<!\S)-1(?!\S)/g, "-")));
  let cut = (line: Line): string[] => charactersOf(line.text.trimEnd());
  if (findWater(bodies.map(marksOf)).length > 0)
    cut = cutWritten(bodies.filter(hasContent), isPacked);
  else if (firstColumn && (!isLabelled || firstColumn.index > 1))
    cut = (line) => cutUnderLabels(line, columns);
  else {
    // With blank water and no column labels, `X X X` could be one ship or three.
    const spaced = bodies.find(
      ({ text }) =>
        isLabelled || /(\S) {1,2}\1 {1,2}\1/.test(text) || (!isPacked && /\S {1,2}\S/.test(text)),
    );
    if (spaced) throw misaligned(spaced.number);
  }
  const word = bodies.find((_, at) => hasWord(bodies, at));
  if (word) throw notARow(word);
  return bodies.map((body, at) => ({
    line: body.number,
    label: isLabelled ? starts[at]?.first : undefined,
    cells: cut(body),
  }));
}

/** Whether a row has a word: prose with two letters that no neighbouring cell shares. */
function hasWord(lines: Line[], row: number): boolean {
  const [above = "", text = "", below = ""] = [row - 1, row, row + 1].map((at) => lines[at]?.text);
  if (isLikeRow(text, above) || isLikeRow(text, below)) return false;
  return proseOf(text.replace(/(.)\1{2,}/g, "$1$1 $1$1")).some((word) => {
    const start = text.indexOf(word);
    const isAlone = (mark: string, at: number): boolean =>
      ![word[at - 1], word[at + 1], above[start + at], below[start + at]].includes(mark);
    return Array.from(word).filter(isAlone).length > 1 && (/\p{Ll}/u.test(word) || word === text);
  });
}

/** Written water, as in `..XXX.` or `. . X X X .`. A gap in it may be water or spacing. */
function cutWritten(lines: Line[], isPacked: boolean): (line: Line) => string[] {
  const widest = Math.max(...lines.map((line) => marksOf(line).length));
  const full = lines.filter((line) => marksOf(line).length === widest);
  const indent = Math.max(...full.map(indentOf));
  const gap = isPacked ? -1 : (/\s+/.exec(full[0]?.text.trim() ?? "")?.[0].length ?? 1);
  return (line) => {
    const [marks, text] = [marksOf(line), line.text.trim()];
    const hasHole = text.includes(" ".repeat(gap + 2));
    // A word processor makes one long dash of two short ones.
    if (isPacked && (hasHole || /[–—]/.test(text))) throw misaligned(line.number);
    if (marks.length < widest && (hasHole || indentOf(line) > indent))
      throw misaligned(line.number);
    return marks;
  };
}

/** Blank water, with each mark under its column's label. */
function cutUnderLabels({ number, text }: Line, columns: ColumnLabel[]): string[] {
  if (text.trim() === "" && text.length < (columns.at(-1)?.index ?? 0)) return [];
  const cells = columns.map(({ index, text: label }) =>
    text.slice(index, index + label.length).trim(),
  );
  if (cells.join("") !== text.replaceAll(" ", "")) throw misaligned(number);
  return cells;
}
