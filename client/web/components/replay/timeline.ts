/** An ended game as one list of shots, and its view at any position in that list. */
import { bySeat, SEATS, type Seat } from "../../../../shared/game/seat.ts";
import type { SunkShip } from "../../../../shared/game/ship.ts";
import type { Shot, View } from "../../../../shared/protocol/view.ts";

export interface Move {
  seat: Seat;
  shot: Shot;
  sunk: SunkShip | undefined;
}

export interface ReplayProps {
  view: View;
  /** In `movesOf(view)`. */
  position: number;
  onSeek: (position: number) => void;
}

/** Position 0 is before the first of these, and position n is just after the nth. */
export function movesOf({ seats }: View): Move[] {
  const moves = SEATS.flatMap((seat) => {
    const { shots = [], sunk = [] } = seats[seat] ?? {};
    const sunkShips = sunk.values();
    return shots.map((shot) => {
      return { seat, shot, sunk: shot.result === "sunk" ? sunkShips.next().value : undefined };
    });
  });
  return moves.sort((a, b) => a.shot.seq - b.shot.seq);
}

/** The fleets stay revealed; only the shots, and what follows from them, are wound back. */
export function viewAt(view: View, moves: readonly Move[], position: number): View {
  const lastSeq = moves[position - 1]?.shot.seq ?? 0;
  const seats = bySeat((seat) => {
    const shooter = view.seats[seat];
    if (!shooter) return null;
    const shots = shooter.shots.filter((shot) => shot.seq <= lastSeq);
    const hits = shots.filter((shot) => shot.result !== "miss");
    const sunk = hits.filter((shot) => shot.result === "sunk").length;
    const [fired, misses] = [shots.length, shots.length - hits.length];
    const stats = { fired, hits: hits.length, misses, sunk };
    return { ...shooter, shots, sunk: shooter.sunk.slice(0, sunk), stats };
  });
  return { ...view, seats };
}

const PLAYBACK_MS = 90_000;
const [SHORTEST_STEP_MS, LONGEST_STEP_MS] = [100, 700];

/** A long game plays faster, and then several shots a step, so that none takes over 90 s. */
export function paceOf(shots: number): { stepMs: number; stride: number } {
  const stepMs = Math.max(SHORTEST_STEP_MS, Math.min(PLAYBACK_MS / shots, LONGEST_STEP_MS));
  return { stepMs, stride: Math.max(1, Math.ceil((shots * SHORTEST_STEP_MS) / PLAYBACK_MS)) };
}
