/** Draws the boards: which mark each cell has. */
import { cellIndex } from "../../../shared/game/cell.ts";
import { opponentOf } from "../../../shared/game/seat.ts";
import { cellsOf } from "../../../shared/game/ship.ts";
import { fleetOwners } from "../../../shared/summary/players.ts";
import type { Cell, Seat, Ship, View } from "../../sdk/index.ts";
import { layOut, type Board, type Mark } from "./board-layout.ts";
import { hasReader, type Context } from "./context.ts";
import { latestTurnOf } from "./latest-shots.ts";
import { nameOf } from "./wording.ts";

const MISS: Mark = ["O", "cyan"];
const HIT: Mark = ["X", ["bold", "yellow"]];
const SUNK: Mark = ["#", ["bold", "red"]];
const LATEST_MISS: Mark = ["*", ["bold", "inverse", "cyan"]];
const LATEST_HIT: Mark = ["@", ["bold", "inverse", "yellow"]];
const AIMED: Mark = ["+", ["bold", "magenta"]];
/** By length from 1, with the letters of the solo game. */
const SHIP_LETTERS = "EDCBA";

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
  return layOut(boards, rules.size, context.width(), context.height());
}

function boardOf(context: Context, owner: Seat, peeked?: Ship[]): Board {
  const {
    room: { view },
    draft,
    aimed,
  } = context;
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
  const latest = hasReader(context) ? latestTurnOf(view, opponentOf(owner)) : [];
  for (const shot of latest) put([shot], shot.result === "miss" ? LATEST_MISS : LATEST_HIT);
  return { title: isOwn ? "Your fleet" : `${nameOf(view, owner)}'s fleet`, size, marks };
}
