/** The fairness verdict: the proof of the ended game, held against what was witnessed. */
import { createBoard, shipAt } from "../../../shared/game/board.ts";
import { verifyGame } from "../../../shared/room/proof.ts";
import { hidesFleet } from "../../../shared/game/rules.ts";
import { SEATS, type Seat } from "../../../shared/game/seat.ts";
import type { View } from "../../../shared/protocol/view.ts";
import { readAnswer, type Contradiction, type Witness } from "./witness.ts";

export type Judgement =
  | { status: "unrevealed" }
  | { status: "unfair"; seat: Seat; problem: string }
  | { status: "contradicted"; contradiction: Contradiction }
  /** The record agrees with itself, but no commitment was seen in time. */
  | { status: "consistent" }
  /** It agrees with the commitments that were made after a step back took earlier ones. */
  | { status: "restarted" }
  | { status: "fair"; missed: number; withdrawn: number };

/** `witness` must have observed `view`. */
export function judge(witness: Witness, view: View): Judgement {
  const verdict = verifyGame(view);
  if (verdict.status === "unfair") return verdict;
  const contradiction = witness.contradiction ?? findFalseWithdrawal(witness, view);
  if (contradiction) return { status: "contradicted", contradiction };
  if (verdict.status === "unrevealed") return verdict;
  if (witness.lostCommitment) return { status: "restarted" };

  let [missed, withdrawn] = [0, 0];
  for (const owner of SEATS.filter((seat) => hidesFleet(view.rules, seat))) {
    const testimony = witness.fleets[owner];
    if (!testimony) return { status: "consistent" };
    missed += testimony.missed;
    withdrawn += testimony.withdrawn.length;
  }
  return { status: "fair", missed, withdrawn };
}

function findFalseWithdrawal({ fleets }: Witness, { seats, rules }: View): Contradiction | null {
  for (const owner of SEATS) {
    const ships = seats[owner]?.ships;
    if (!ships) continue;
    const board = createBoard(rules.size, ships);
    for (const answer of fleets[owner]?.withdrawn ?? []) {
      const { cell, told } = readAnswer(answer, rules.size);
      const isWater = shipAt(board, cell) === null;
      if (isWater !== (told === "miss")) return { kind: "answer", owner, cell, told };
    }
  }
  return null;
}
