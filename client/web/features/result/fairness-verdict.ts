/** The fairness verdict: the proof of the ended game, compared with what this browser saw. */
import { createBoard, shipAt } from "../../../../shared/game/board.ts";
import { hidesFleet } from "../../../../shared/game/rules.ts";
import { SEATS } from "../../../../shared/game/seat.ts";
import type { View } from "../../../../shared/protocol/view.ts";
import { verifyGame, type Verdict } from "../../../../shared/room/proof.ts";
import { readAnswer, type Contradiction, type Observations } from "./observations.ts";

export type FairnessVerdict =
  | { status: "unrevealed" }
  | Extract<Verdict, { status: "unfair" }>
  | { status: "contradicted"; contradiction: Contradiction }
  /** The record agrees with itself, but no commitment was seen in time. */
  | { status: "consistent" }
  /** It agrees with the commitments that were made after a failover lost earlier ones. */
  | { status: "restarted" }
  | { status: "fair"; missed: number; withdrawn: number };

/** `observations` must include `view`. */
export function checkFairness(observations: Observations, view: View): FairnessVerdict {
  const proof = verifyGame(view);
  if (proof.status === "unfair") return proof;
  const contradiction = observations.contradiction ?? findFalseWithdrawal(observations, view);
  if (contradiction) return { status: "contradicted", contradiction };
  if (proof.status === "unrevealed") return proof;
  if (observations.lostCommitment) return { status: "restarted" };

  let [missed, withdrawn] = [0, 0];
  for (const owner of SEATS.filter((seat) => hidesFleet(view.rules, seat))) {
    const observed = observations.fleets[owner];
    if (!observed) return { status: "consistent" };
    missed += observed.missed;
    withdrawn += observed.withdrawn.length;
  }
  return { status: "fair", missed, withdrawn };
}

function findFalseWithdrawal(
  { fleets }: Observations,
  { seats, rules }: View,
): Contradiction | null {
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
