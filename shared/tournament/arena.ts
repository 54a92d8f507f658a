/** An arena pairs whoever is free with somebody near in points. */
import type { Random } from "../game/random.ts";
import { isActive, tallyOf, type Field, type NewPairing, type Tally } from "./field.ts";
import { seatConflict, seatsFor } from "./first-turn.ts";
import { pairUp } from "./matching.ts";

/** Two who have just met wait this long for other opponents, if the arena has any. */
export const REPEAT_AFTER_MS = 60_000;
const [REPEAT_COST, MEETING_COST, WAIT_COST] = [10_000_000, 20, 1000];

export function pairArena(field: Field, now: number, random: Random): NewPairing[] {
  const active = [...tallyOf(field).values()].filter(isActive);
  const free = active.filter(({ latest }) => latest?.outcome !== null);
  const waitedMs = ({ latest }: Tally): number => now - (latest?.endedAt ?? 0);
  // Of an odd number, the one who has waited least should be left over.
  const shortestWait = Math.min(...free.map(waitedMs));
  const hurry = (tally: Tally): number => Number(waitedMs(tally) === shortestWait) * WAIT_COST;

  function costOf(a: Tally, b: Tally): number | null {
    const [first, second] = [a.entrant.number, b.entrant.number];
    const isRepeat = a.opponents.at(-1) === second || b.opponents.at(-1) === first;
    const mayRepeat = active.length === 2 || Math.min(waitedMs(a), waitedMs(b)) >= REPEAT_AFTER_MS;
    if (isRepeat && !mayRepeat) return null;
    const meetings = a.opponents.filter((opponent) => opponent === second).length;
    const mismatch = Math.abs(a.points - b.points) + meetings * MEETING_COST + seatConflict(a, b);
    return mismatch + hurry(a) + hurry(b) + Number(isRepeat) * REPEAT_COST;
  }
  const pairs = pairUp(
    free.sort((a, b) => b.points - a.points),
    costOf,
  );
  return pairs.map((pair, index) => {
    return { round: 1, slot: field.pairings.length + index, seats: seatsFor(pair, random) };
  });
}
