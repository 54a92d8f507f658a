/**
 * What this browser was told during a game, and whether a later view contradicts it. A failover may
 * take back the latest events, so a shot that disappears is no contradiction; its answer must still be true.
 */
import type { ShotResult } from "../../../../shared/game/board.ts";
import { cellAt, cellIndex, type Cell } from "../../../../shared/game/cell.ts";
import { bySeat, opponentOf, SEATS, type Seat } from "../../../../shared/game/seat.ts";
import { inReadingOrder, type Ship } from "../../../../shared/game/ship.ts";
import type { View } from "../../../../shared/protocol/view.ts";

/** A cell's index and the answer there, in one number: a game can have 20,000 to store. */
type Answer = number;

/** What the server said of one fleet under one commitment. */
export interface FleetObservations {
  commitment: string;
  lengths: string;
  /** Known to the fleet's owner, and to everyone at the end. */
  ships: string | null;
  answers: Answer[];
  sunk: string[];
  /** Answers that later views no longer held. */
  withdrawn: Answer[];
  /** How many answers had been given when the commitment was first seen. */
  missed: number;
}

export type Contradiction =
  | { kind: "commitment" | "lengths" | "ships" | "sunk"; owner: Seat }
  | { kind: "answer"; owner: Seat; cell: Cell; told: ShotResult };

export interface Observations {
  seq: number;
  /** By owner; null unless the commitment was seen before the end. */
  fleets: [FleetObservations | null, FleetObservations | null];
  /** Whether a failover rolled the game back to before a commitment. */
  lostCommitment: boolean;
  /** The first one, which nothing later clears. */
  contradiction: Contradiction | null;
}

export const NOTHING_SEEN: Observations = {
  seq: 0,
  fleets: [null, null],
  lostCommitment: false,
  contradiction: null,
};

const RESULTS = ["miss", "hit", "sunk"] as const;

export function readAnswer(answer: Answer, size: number): { cell: Cell; told: ShotResult } {
  return { cell: cellAt(indexOf(answer), size), told: RESULTS[answer % RESULTS.length] ?? "miss" };
}

export function observe(observations: Observations, view: View): Observations {
  const next: Observations = { ...observations, seq: view.seq, fleets: bySeat(() => null) };
  for (const owner of SEATS) {
    const [before, now] = [observations.fleets[owner], observeFleet(view, owner)];
    if (before && before.commitment === now?.commitment) {
      const agreed = countSameCells(before.answers, now.answers);
      next.contradiction ??= findContradiction(before, now, agreed, owner, view.rules.size);
      const withdrawn = [...new Set([...before.withdrawn, ...before.answers.slice(agreed)])];
      const ships = before.ships ?? now.ships;
      next.fleets[owner] = { ...now, ships, withdrawn, missed: before.missed };
      continue;
    }
    // A rollback that lands on an ended game would let any fleet be swapped at the reveal.
    if (before && view.seq < observations.seq && view.phase !== "ended") next.lostCommitment = true;
    else if (before) next.contradiction ??= { kind: "commitment", owner };
    next.fleets[owner] = view.phase === "ended" ? null : now;
  }
  return next;
}

function observeFleet({ seats, rules }: View, owner: Seat): FleetObservations | null {
  const { commitment, lengths, ships } = seats[owner] ?? {};
  if (!commitment) return null;
  const { shots = [], sunk = [] } = seats[opponentOf(owner)] ?? {};
  return {
    commitment,
    lengths: String(lengths),
    ships: ships ? inReadingOrder(ships).map(shipKey).join(";") : null,
    answers: shots.map(
      (shot) => cellIndex(shot, rules.size) * RESULTS.length + RESULTS.indexOf(shot.result),
    ),
    sunk: sunk.map(shipKey),
    withdrawn: [],
    missed: shots.length,
  };
}

/** The same shots in the same order at the same fleet can have only one set of answers. */
function findContradiction(
  before: FleetObservations,
  now: FleetObservations,
  agreed: number,
  owner: Seat,
  size: number,
): Contradiction | null {
  if (before.lengths !== now.lengths) return { kind: "lengths", owner };
  if (before.ships && now.ships && before.ships !== now.ships) return { kind: "ships", owner };
  const kept = before.answers.slice(0, agreed);
  const changed = kept.find((answer, nth) => answer !== now.answers[nth]);
  if (changed !== undefined) return { kind: "answer", owner, ...readAnswer(changed, size) };
  const sinkings = kept.filter((answer) => RESULTS[answer % RESULTS.length] === "sunk").length;
  const moved = before.sunk.slice(0, sinkings).some((ship, nth) => ship !== now.sunk[nth]);
  return moved ? { kind: "sunk", owner } : null;
}

function countSameCells(before: Answer[], now: Answer[]): number {
  const firstDifference = before.findIndex(
    (answer, nth) => indexOf(answer) !== indexOf(now[nth] ?? -1),
  );
  return firstDifference === -1 ? before.length : firstDifference;
}

function indexOf(answer: Answer): number {
  return Math.floor(answer / RESULTS.length);
}

function shipKey({ row, col, direction, length }: Ship): string {
  return `${row},${col},${direction},${length}`;
}
