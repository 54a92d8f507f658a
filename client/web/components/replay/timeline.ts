/** A game as one list of shots, and its view at any position in that list. */
import { bySeat, SEATS } from "../../../../shared/game/seat.ts";
import type { View } from "../../../../shared/protocol/view.ts";
import { shotsOf, type ResolvedShot } from "../../../../shared/summary/shots.ts";

export interface ReplayProps {
  view: View;
  /** In `movesOf(view)`. */
  position: number;
  onSeek: (position: number) => void;
}

/** Position 0 is before the first of these, and position n is just after the nth. */
export function movesOf(view: View): ResolvedShot[] {
  return SEATS.flatMap((seat) => shotsOf(view, seat)).sort((a, b) => a.seq - b.seq);
}

/** Revealed fleets stay so; only the shots, and what follows from them, are wound back. */
export function viewAt(view: View, moves: readonly ResolvedShot[], position: number): View {
  const lastSeq = moves[position - 1]?.seq ?? 0;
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
