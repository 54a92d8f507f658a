/** The two formats whose pairings follow from the draw at the start: round robin and knockout. */
import type { Random } from "../game/random.ts";
import { tallyOf, type Entrant, type Field, type NewPairing } from "./field.ts";
import { seatsFor } from "./first-turn.ts";

export function roundRobinRounds(entrants: number): number {
  return entrants - 1 + (entrants % 2);
}

export function knockoutRounds(entrants: number): number {
  return Math.ceil(Math.log2(entrants));
}

/** In round r, the seeds whose sum is r meet, modulo the rounds. One is left, for the last seed or a bye. */
export function pairRoundRobin({ entrants }: Field, round: number): NewPairing[] {
  const draw = drawOf(entrants);
  const rounds = roundRobinRounds(draw.length);
  const pairs = Array.from({ length: rounds }, (_, index): [number, number] => {
    const partner = (round - 1 - index + rounds) % rounds;
    return [index, partner === index ? rounds : partner];
  });
  return pairs
    .filter(([low, high]) => low < high)
    .map(([low, high], slot) => {
      const [a = null, b = null] = [draw[low], draw[high]];
      // By this rule, nobody fires first in more than one game beyond half of theirs.
      return { round, slot, seats: b === null || (low + high) % 2 === 1 ? [a, b] : [b, a] };
    });
}

/** The best seeds get the byes, and meet each other last. A game that both lose leaves a bye too. */
export function pairKnockout(field: Field, round: number, random: Random): NewPairing[] {
  const draw = drawOf(field.entrants);
  const tallies = tallyOf(field);
  const lines =
    round === 1
      ? bracketOrder(knockoutRounds(draw.length)).map((index) => draw[index])
      : winnersBySlot(field, round - 1);
  const pairings: NewPairing[] = [];
  for (let slot = 0; 2 * slot < lines.length; slot++) {
    const pair = [lines[2 * slot], lines[2 * slot + 1]];
    const [a, b] = pair.flatMap((number) => tallies.get(number ?? 0) ?? []);
    if (a)
      pairings.push({
        round,
        slot,
        seats: b ? seatsFor([a, b], random) : [a.entrant.number, null],
      });
  }
  return pairings;
}

/** Entrants' numbers, by seed. */
function drawOf(entrants: readonly Entrant[]): number[] {
  const seeded = entrants.filter(({ seed }) => seed !== null);
  return seeded.sort((a, b) => (a.seed ?? 0) - (b.seed ?? 0)).map(({ number }) => number);
}

/** The seeds from 0, from the top of the bracket down: 0, 3, 1, 2 for two rounds. */
function bracketOrder(rounds: number): number[] {
  if (rounds === 0) return [0];
  return bracketOrder(rounds - 1).flatMap((seed) => [seed, 2 ** rounds - 1 - seed]);
}

function winnersBySlot({ pairings }: Field, round: number): (number | null | undefined)[] {
  const winners: (number | null)[] = [];
  for (const { slot, seats, winner } of pairings.filter((pairing) => pairing.round === round)) {
    winners[slot] = winner === null ? null : seats[winner];
  }
  return winners;
}
