/** A Swiss round: like scores meet, no pair meets twice, and nobody has two byes. */
import type { Random } from "../game/random.ts";
import { isActive, tallyOf, type Field, type NewPairing, type Tally } from "./field.ts";
import { seatConflict, seatsFor } from "./first-turn.ts";
import { pairUp } from "./matching.ts";

const [POINTS_COST, SEAT_COST] = [100_000, 100];

/** Enough to leave one unbeaten player, and at least three where the field allows. */
export function usualSwissRounds(entrants: number): number {
  return Math.max(Math.ceil(Math.log2(entrants)), Math.min(entrants - 1 + (entrants % 2), 3));
}

/** None if the rules leave no way to pair everybody. */
export function pairSwiss(field: Field, round: number, random: Random): NewPairing[] {
  const ordered = inPairingOrder([...tallyOf(field).values()].filter(isActive));
  if (ordered.length < 2) return [];
  const places = new Map(ordered.map((tally, place) => [tally, place]));
  const placeOf = (tally: Tally): number => places.get(tally) ?? 0;

  /** Null stands for the bye, which is last, and so always among those that are paired exactly. */
  function costOf(a: Tally | null, b: Tally | null): number | null {
    if (!a) return null;
    if (!b)
      return a.byes > 0 ? null : (a.points + 1) ** 2 * POINTS_COST + ordered.length - placeOf(a);
    if (a.opponents.includes(b.entrant.number)) return null;
    const distance = Math.abs(placeOf(a) - placeOf(b));
    return (a.points - b.points) ** 2 * POINTS_COST + seatConflict(a, b) * SEAT_COST + distance;
  }
  const list = ordered.length % 2 === 0 ? ordered : [...ordered, null];
  const pairs = pairUp(list, costOf) as [Tally, Tally | null][];
  if (2 * pairs.length < list.length) return [];
  return pairs.map(([a, b], slot) => {
    return { round, slot, seats: b ? seatsFor([a, b], random) : [a.entrant.number, null] };
  });
}

/** By points. Within a score, the upper half by seed alternates with the lower, whom it should meet. */
function inPairingOrder(tallies: Tally[]): Tally[] {
  const seedOf = ({ entrant }: Tally): number => entrant.seed ?? Number.MAX_SAFE_INTEGER;
  const bySeed = tallies.toSorted((a, b) => seedOf(a) - seedOf(b));
  const scores = [...new Set(tallies.map(({ points }) => points))].sort((a, b) => b - a);
  return scores.flatMap((score) => {
    const group = bySeed.filter(({ points }) => points === score);
    const lower = group.splice(Math.ceil(group.length / 2));
    return group.flatMap((tally, index) => [tally, ...lower.slice(index, index + 1)]);
  });
}
