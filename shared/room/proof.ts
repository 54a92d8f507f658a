/** Checks an ended game: each fleet was legal, never moved, and agrees with every answer. */
import type { SeatView, View } from "../protocol/view.ts";
import { createBoard, fireAt, shipAt, wasFiredAt } from "../game/board.ts";
import { cellName, isOnBoard } from "../game/cell.ts";
import { commitmentOf } from "../game/commitment.ts";
import { checkFleet } from "../game/fleet.ts";
import { hidesFleet } from "../game/rules.ts";
import { opponentOf, SEATS, type Seat } from "../game/seat.ts";
import { cellsOf, lengthsOf, type Ship } from "../game/ship.ts";

/** `unrevealed`: the game has not ended, or was aborted, so there is nothing to check. */
export type Verdict =
  { status: "fair" } | { status: "unrevealed" } | { status: "unfair"; seat: Seat; problem: string };

/** The verdict is only as good as the view: check one that was folded from the live events. */
export function verifyGame(view: View): Verdict {
  if (view.phase !== "ended" || view.reason === "aborted") return { status: "unrevealed" };
  for (const seat of SEATS.filter((each) => hidesFleet(view.rules, each))) {
    const problem = findProblem(view, seat);
    if (problem) return { status: "unfair", seat, problem };
  }
  return { status: "fair" };
}

function findProblem(view: View, seat: Seat): string | null {
  const [owner, shooter] = [view.seats[seat], view.seats[opponentOf(seat)]];
  if (!owner?.ships || !owner.salt || !shooter) return "The fleet was not revealed.";
  const { ships, salt } = owner;
  const fleet = checkFleet(ships, view.rules);
  if (!fleet.ok) return `The fleet was not legal. ${fleet.error.message}`;
  if (commitmentOf(view.room, seat, { ships, salt }) !== owner.commitment) {
    return "The revealed fleet is not the one that was committed.";
  }
  if (lengthsOf(ships).join() !== owner.lengths?.join()) {
    return "The revealed ships do not have the announced lengths.";
  }
  if (!resultAgrees(view, seat, shooter.sunk.length === ships.length)) {
    return "The result does not agree with the ships that were sunk.";
  }
  return findWrongAnswer(view.rules.size, fleet.value, shooter);
}

/** A fleet is wholly sunk exactly when its owner has lost by sinking. */
function resultAgrees({ rules, reason, winner }: View, owner: Seat, allSunk: boolean): boolean {
  if (allSunk) return reason === "sunk" && winner === opponentOf(owner);
  return reason !== "sunk" || (rules.mode === "duel" && winner === owner);
}

function findWrongAnswer(size: number, ships: Ship[], shooter: SeatView): string | null {
  const board = createBoard(size, ships);
  const outline = (ship?: Ship | null): string => JSON.stringify(ship && cellsOf(ship));
  const announced = [...shooter.sunk];
  for (const shot of shooter.shots) {
    const where = cellName(shot, size);
    if (!isOnBoard(shot, size) || wasFiredAt(board, shot)) {
      return `The shot at ${where} was not legal.`;
    }
    const truth = fireAt(board, shot);
    if (truth !== shot.result) {
      return `The shot at ${where} was answered "${shot.result}", but the truth is "${truth}".`;
    }
    if (truth === "sunk" && outline(announced.shift()) !== outline(shipAt(board, shot))) {
      return `The ship shown as sunk at ${where} is not the one that lay there.`;
    }
  }
  return announced.length > 0 ? "A ship was shown as sunk that no shot sank." : null;
}
