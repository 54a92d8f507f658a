/** Draws the boards side by side, or as near to that as the terminal's width allows. */
import { cellIndex, columnLetter, hasLetteredColumns } from "../../../shared/game/cell.ts";
import { opponentOf } from "../../../shared/game/seat.ts";
import { cellsOf } from "../../../shared/game/ship.ts";
import { fleetOwners } from "../../../shared/summary/players.ts";
import type { Cell, Seat, Ship, View } from "../../sdk/index.ts";
import { paint, type Style } from "../colour.ts";
import type { Context } from "./context.ts";
import { nameOf } from "./wording.ts";

type Mark = [symbol: string, style: Style];

const WATER: Mark = ["-", "blue"];
const MISS: Mark = ["O", "cyan"];
const HIT: Mark = ["X", ["bold", "yellow"]];
const SUNK: Mark = ["#", ["bold", "red"]];
const AIMED: Mark = ["+", ["bold", "magenta"]];
/** By length from 1, with the letters of the solo game. */
const SHIP_LETTERS = "EDCBA";
const [FIELD, NARROW_FIELD, MARGIN, GAP] = [3, 2, 3, 4];

interface Board {
  title: string;
  size: number;
  marks: Map<number, Mark>;
}

/** A larger board would push everything else off the screen, so it is drawn only on request. */
export function isDrawnUnasked({ rules }: View): boolean {
  return rules.size <= 26;
}

/** `peeked` is the computer's fleet in a hunt, which no view holds until the end. */
export function drawBoards(context: Context, which: "all" | "own", peeked?: Ship[]): string[] {
  const { you, rules } = context.room.view;
  const boards = fleetOwners(context.room.view)
    .filter((seat) => which === "all" || seat === you)
    .map((seat) => boardOf(context, seat, peeked));
  const [{ size }, width] = [rules, context.width()];
  const labels = hasLetteredColumns(size) ? 2 * MARGIN - 1 : MARGIN;
  const widthOf = (field: number): number => labels + size * field;
  // Past 10 columns their numbers have two digits, and need the full field.
  const fields = size <= 10 ? [FIELD, NARROW_FIELD] : [FIELD];
  const shared = fields.find((each) => boards.length * (widthOf(each) + GAP) - GAP <= width);
  if (shared) {
    const blocks = boards.map((board) => drawColumns(board, 0, size, shared));
    return sideBySide(boards, blocks, widthOf(shared) + GAP);
  }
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

function boardOf({ room: { view }, draft, aimed }: Context, owner: Seat, peeked?: Ship[]): Board {
  const { size } = view.rules;
  const [isOwn, shooter] = [owner === view.you, view.seats[opponentOf(owner)]];
  const marks = new Map<number, Mark>();
  const put = (cells: Cell[], mark: Mark): void => {
    for (const cell of cells) marks.set(cellIndex(cell, size), mark);
  };
  const unsent = isOwn && view.phase === "placing" ? draft : [];
  for (const ship of view.seats[owner]?.ships ?? peeked ?? unsent) {
    put(cellsOf(ship), [SHIP_LETTERS.charAt(ship.length - 1), "green"]);
  }
  if (!isOwn) put(aimed, AIMED);
  for (const shot of shooter?.shots ?? []) put([shot], shot.result === "miss" ? MISS : HIT);
  for (const ship of shooter?.sunk ?? []) put(cellsOf(ship), SUNK);
  return { title: isOwn ? "Your fleet" : `${nameOf(view, owner)}'s fleet`, size, marks };
}

/** Lines of equal width. A lettered board also has the numbers from 0, below and to the right. */
function drawColumns({ size, marks }: Board, from: number, to: number, field: number): string[] {
  const columns = Array.from({ length: to - from }, (_, index) => from + index);
  const isLettered = hasLetteredColumns(size);
  const [left, right] = [" ".repeat(MARGIN), isLettered ? " ".repeat(MARGIN - 1) : ""];
  const labelled = (label: (col: number) => string, style: (text: string) => string): string => {
    const text = columns.map((col) => label(col).padEnd(field)).join("");
    return left + inField(text.trimEnd(), text.length, style) + right;
  };
  const dim = (text: string): string => paint("dim", text);
  const rows = Array.from({ length: size }, (_, row) => {
    const cells = columns.map((col) => {
      const [symbol, style] = marks.get(cellIndex({ row, col }, size)) ?? WATER;
      return inField(symbol, field, (text) => paint(style, text));
    });
    const label = String(isLettered ? row + 1 : row).padEnd(MARGIN);
    return label + cells.join("") + (isLettered ? inField(String(row), right.length, dim) : "");
  });
  if (!isLettered) return [labelled(String, String), ...rows];
  return [labelled(columnLetter, String), ...rows, labelled(String, dim)];
}

function inField(text: string, width: number, style: (text: string) => string): string {
  return style(text) + " ".repeat(Math.max(0, width - text.length));
}

function sideBySide(boards: Board[], [left = [], right = []]: string[][], pitch: number): string[] {
  const titles = boards.map(({ title }) => inField(title, pitch - 1, (t) => paint("bold", t)));
  const rows = left.map((line, index) => line + " ".repeat(GAP) + (right[index] ?? ""));
  return [titles.join(" "), ...rows].map((line) => line.trimEnd());
}
