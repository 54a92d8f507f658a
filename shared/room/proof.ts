/** Checks an ended game: each fleet was legal, never moved, and agrees with every answer. */
import { createBoard, fireAt, shipAt, wasFiredAt } from "../game/board.ts";
import { cellName, isOnBoard, type Cell } from "../game/cell.ts";
import { commitmentOf } from "../game/commitment.ts";
import { checkFleet } from "../game/fleet.ts";
import { hidesFleet } from "../game/rules.ts";
import { opponentOf, SEATS, type Seat } from "../game/seat.ts";
import { cellsOf, lengthsOf, type Ship } from "../game/ship.ts";
import type { SeatView, View } from "../protocol/view.ts";

export type UnfairCause =
  | "not-revealed"
  | "illegal-fleet"
  | "wrong-commitment"
  | "wrong-lengths"
  | "wrong-result"
  | "illegal-shot"
  | "wrong-answer"
  | "wrong-sunk-ship"
  | "extra-sunk-ship";

interface Unfairness {
  /** An English sentence. */
  problem: string;
  /** The same as a code. `verifyGame` always gives it. */
  cause?: UnfairCause;
  /** The shot at fault, for `illegal-shot`, `wrong-answer` and `wrong-sunk-ship`. */
  cell?: Cell;
}

/** `unrevealed`: the game has not ended, or was aborted, so there is nothing to check. */
export type Verdict =
  { status: "fair" } | { status: "unrevealed" } | ({ status: "unfair"; seat: Seat } & Unfairness);

/** The verdict is only as good as the view: check one that was folded from the live events. */
export function verifyGame(view: View): Verdict {
  if (view.phase !== "ended" || view.reason === "aborted" || view.sealed)
    return { status: "unrevealed" };
  for (const seat of SEATS.filter((each) => hidesFleet(view.rules, each))) {
    const found = findUnfairness(view, seat);
    if (found) return { status: "unfair", seat, ...found };
  }
  return { status: "fair" };
}

function findUnfairness(view: View, seat: Seat): Unfairness | null {
  const [owner, shooter] = [view.seats[seat], view.seats[opponentOf(seat)]];
  if (!owner?.ships || !owner.salt || !shooter) {
    return { cause: "not-revealed", problem: "The fleet was not revealed." };
  }
  const { ships, salt } = owner;
  const fleet = checkFleet(ships, view.rules);
  if (!fleet.ok) {
    return { cause: "illegal-fleet", problem: `The fleet was not legal. ${fleet.error.message}` };
  }
  if (commitmentOf(view.room, seat, { ships, salt }) !== owner.commitment) {
    return {
      cause: "wrong-commitment",
      problem: "The revealed fleet is not the one that was committed.",
    };
  }
  if (lengthsOf(ships).join() !== owner.lengths?.join()) {
    return {
      cause: "wrong-lengths",
      problem: "The revealed ships do not have the announced lengths.",
    };
  }
  if (!resultAgrees(view, seat, shooter.sunk.length === ships.length)) {
    return {
      cause: "wrong-result",
      problem: "The result does not agree with the ships that were sunk.",
    };
  }
  return findWrongAnswer(view.rules.size, fleet.value, shooter);
}

/** A fleet is wholly sunk exactly when its owner has lost by sinking. */
function resultAgrees({ rules, reason, winner }: View, owner: Seat, allSunk: boolean): boolean {
  if (allSunk) return reason === "sunk" && winner === opponentOf(owner);
  return reason !== "sunk" || (rules.mode === "duel" && winner === owner);
}

function findWrongAnswer(size: number, ships: Ship[], shooter: SeatView): Unfairness | null {
  const board = createBoard(size, ships);
  const outline = (ship?: Ship | null): string => JSON.stringify(ship && cellsOf(ship));
  const announced = [...shooter.sunk];
  for (const shot of shooter.shots) {
    const cell = { row: shot.row, col: shot.col };
    const where = cellName(cell, size);
    if (!isOnBoard(shot, size) || wasFiredAt(board, shot)) {
      return { cause: "illegal-shot", cell, problem: `The shot at ${where} was not legal.` };
    }
    const truth = fireAt(board, shot);
    if (truth !== shot.result) {
      const problem = `The shot at ${where} was answered "${shot.result}", but the truth is "${truth}".`;
      return { cause: "wrong-answer", cell, problem };
    }
    if (truth === "sunk" && outline(announced.shift()) !== outline(shipAt(board, shot))) {
      const problem = `The ship shown as sunk at ${where} is not the one that lay there.`;
      return { cause: "wrong-sunk-ship", cell, problem };
    }
  }
  if (announced.length === 0) return null;
  return { cause: "extra-sunk-ship", problem: "A ship was shown as sunk that no shot sank." };
}
