/** Lays boards out side by side, or as near to that as the terminal's size allows. */
import { cellIndex, columnLetter, hasLetteredColumns } from "../../../shared/game/cell.ts";
import { paint, type Style } from "../colour.ts";

export type Mark = [symbol: string, style: Style];

export interface Board {
  title: string;
  size: number;
  /** By cell index. */
  marks: Map<number, Mark>;
}

const WATER: Mark = ["-", "blue"];
const [FIELD, NARROW_FIELD, MARGIN, GAP, COMPACT_GAP] = [3, 2, 3, 4, 2];
/** The width of a cell on each board. The second, at which a player aims, is narrowed last. */
const COMPACT_FIELDS = [
  [2, 2],
  [1, 2],
  [1, 1],
] as const;
/** A stacked board's title and its two rows of labels. */
const LINES_AROUND_BOARD = 3;
/** The latest shots, the turn and the prompt. */
const LINES_BELOW_BOARDS = 6;

export function layOut(boards: Board[], size: number, width: number, height: number): string[] {
  const labels = hasLetteredColumns(size) ? 2 * MARGIN - 1 : MARGIN;
  const widthOf = (field: number): number => labels + size * field;
  // Past 10 columns their numbers have two digits, and need the full field.
  const fields = size <= 10 ? [FIELD, NARROW_FIELD] : [FIELD];
  const shared = fields.find((each) => boards.length * (widthOf(each) + GAP) - GAP <= width);
  if (shared) {
    const blocks = boards.map((board) => drawColumns(board, 0, size, shared));
    return sideBySide(boards, blocks, widthOf(shared), GAP);
  }
  const isTooTall = boards.length * (size + LINES_AROUND_BOARD) + LINES_BELOW_BOARDS > height;
  const compact = isTooTall ? compactPair(boards, size, width) : null;
  if (compact) return compact;
  const field = fields.find((each) => widthOf(each) <= width) ?? FIELD;
  const band = Math.max(1, Math.floor((width - labels) / field));
  return boards.flatMap((board) => {
    const lines = [paint("bold", board.title)];
    for (let from = 0; from < size; from += band) {
      const rows = drawColumns(board, from, Math.min(from + band, size), field);
      lines.push(...(from > 0 ? [""] : []), ...rows.map((row) => row.trimEnd()));
    }
    return lines;
  });
}

/** Two lettered boards side by side, without the numbers from 0. Null if even they do not fit. */
function compactPair(boards: Board[], size: number, width: number): string[] | null {
  const widthOf = (field: number): number => MARGIN + size * field;
  const fields = COMPACT_FIELDS.find(([a, b]) => widthOf(a) + COMPACT_GAP + widthOf(b) <= width);
  if (!fields || boards.length !== 2 || !hasLetteredColumns(size)) return null;
  const indexes = [...Array(size).keys()];
  const blocks = boards.map((board, index) => {
    const field = fields[index === 0 ? 0 : 1];
    const letters = indexes.map((col) => columnLetter(col).padEnd(field)).join("");
    const rows = indexes.map(
      (row) => String(row + 1).padEnd(MARGIN) + drawRow(board, row, indexes, field),
    );
    return [" ".repeat(MARGIN) + letters, ...rows];
  });
  return sideBySide(boards, blocks, widthOf(fields[0]), COMPACT_GAP);
}

function drawRow({ size, marks }: Board, row: number, columns: number[], field: number): string {
  const cells = columns.map((col) => {
    const [symbol, style] = marks.get(cellIndex({ row, col }, size)) ?? WATER;
    return inField(symbol, field, (text) => paint(style, text));
  });
  return cells.join("");
}

/** Lines of equal width. A lettered board also has the numbers from 0, below and to the right. */
function drawColumns(board: Board, from: number, to: number, field: number): string[] {
  const { size } = board;
  const columns = Array.from({ length: to - from }, (_, index) => from + index);
  const isLettered = hasLetteredColumns(size);
  const [left, right] = [" ".repeat(MARGIN), isLettered ? " ".repeat(MARGIN - 1) : ""];
  const labelled = (label: (col: number) => string, style: (text: string) => string): string => {
    const text = columns.map((col) => label(col).padEnd(field)).join("");
    return left + inField(text.trimEnd(), text.length, style) + right;
  };
  const dim = (text: string): string => paint("dim", text);
  const rows = Array.from({ length: size }, (_, row) => {
    const cells = drawRow(board, row, columns, field);
    const label = String(isLettered ? row + 1 : row).padEnd(MARGIN);
    return label + cells + (isLettered ? inField(String(row), right.length, dim) : "");
  });
  if (!isLettered) return [labelled(String, String), ...rows];
  return [labelled(columnLetter, String), ...rows, labelled(String, dim)];
}

function inField(text: string, width: number, style: (text: string) => string): string {
  return style(text) + " ".repeat(Math.max(0, width - text.length));
}

function sideBySide(
  boards: Board[],
  [left = [], right = []]: string[][],
  leftWidth: number,
  gap: number,
): string[] {
  const room = leftWidth + gap - 1;
  const titles = boards.map(({ title }, index) => {
    const shown = index < boards.length - 1 ? shortened(title, room) : title;
    return inField(shown, room, (text) => paint("bold", text));
  });
  const rows = left.map((line, index) => line + " ".repeat(gap) + (right[index] ?? ""));
  return [titles.join(" "), ...rows].map((line) => line.trimEnd());
}

function shortened(text: string, width: number): string {
  const characters = Array.from(text);
  return characters.length <= width ? text : `${characters.slice(0, width - 1).join("")}…`;
}
