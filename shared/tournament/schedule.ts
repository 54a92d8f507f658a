/** What a tournament does next, whatever its format. */
import { shuffled, type Random } from "../game/random.ts";
import type { Format } from "../protocol/tournament.ts";
import { pairArena } from "./arena.ts";
import type { Entrant, Field, NewPairing } from "./field.ts";
import { knockoutRounds, pairKnockout, pairRoundRobin, roundRobinRounds } from "./fixed-draws.ts";
import { pairSwiss, usualSwissRounds } from "./swiss.ts";

/** The active entrants, best first: by rating, and then those without one at random. */
export function seedingOf<T extends Entrant>(entrants: readonly T[], random: Random): T[] {
  const active = entrants.filter(({ status }) => status === "active");
  return shuffled(active, random).sort((a, b) => (b.rating ?? -1) - (a.rating ?? -1));
}

/** Null for a format that has no rounds. */
export function roundsFor(format: Format, entrants: number, chosen: number | null): number | null {
  if (format === "swiss") return chosen ?? usualSwissRounds(entrants);
  if (format === "knockout") return knockoutRounds(entrants);
  return format === "round-robin" ? roundRobinRounds(entrants) : null;
}

/** The pairings that are due now, which may be none, or `"over"` if the tournament has been played out. */
export function nextPairings(
  field: Field,
  { rounds, now }: { rounds: number | null; now: number },
  random: Random,
): NewPairing[] | "over" {
  const { format, pairings } = field;
  if (format === "arena") return pairArena(field, now, random);
  if (format === "race") return nextHunts(field);
  if (pairings.some(({ outcome }) => outcome === null)) return [];
  const round = (pairings.at(-1)?.round ?? 0) + 1;
  if (round > (rounds ?? 0)) return "over";
  const pair = { swiss: pairSwiss, knockout: pairKnockout, "round-robin": pairRoundRobin }[format];
  const paired = pair(field, round, random);
  return paired.length > 0 ? paired : "over";
}

/** A race does not wait for somebody who has withdrawn. */
function nextHunts({ entrants, pairings }: Field): NewPairing[] | "over" {
  const outcomes = new Map(pairings.map(({ seats, outcome }) => [seats[1], outcome]));
  const unfinished = entrants.filter(
    ({ number, status }) => status === "active" && !outcomes.get(number),
  );
  if (unfinished.length === 0) return "over";
  return unfinished
    .filter(({ number }) => !outcomes.has(number))
    .map(({ number }, index) => ({
      round: 1,
      slot: pairings.length + index,
      seats: [null, number],
    }));
}
