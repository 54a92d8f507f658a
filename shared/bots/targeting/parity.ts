/**
 * Parity search. Every `length`th diagonal forms a pattern that crosses each placement of a ship
 * exactly once. Keeping to the pattern with the fewest cells left avoids scattered gaps at the end.
 */
import { addAlong } from "../density/placements.ts";
import type { ShipClass } from "../density/candidates.ts";

/**
 * By cell, 1 if it is on the pattern that needs the fewest shots, falling by a factor of e for each
 * `decayShots` more shots that its best pattern needs.
 */
export function parityScores(
  size: number,
  { length, clear }: ShipClass,
  decayShots: number,
): Float64Array {
  const scores = new Float64Array(size * size);
  for (const placement of clear) addAlong(scores, placement, 1);
  // The patterns that rise to the right come first, and then those that fall.
  const shots = new Array<number>(2 * length).fill(0);
  for (let row = 0; row < size; row++) {
    for (let col = 0; col < size; col++) {
      if (scores[row * size + col] === 0) continue;
      const rising = (row + col) % length;
      const falling = length + ((row + size - col) % length);
      shots[rising] = (shots[rising] ?? 0) + 1;
      shots[falling] = (shots[falling] ?? 0) + 1;
    }
  }
  const fewest = Math.min(...shots);
  const byPattern = shots.map((needed) => Math.exp((fewest - needed) / decayShots));
  for (let row = 0; row < size; row++) {
    for (let col = 0; col < size; col++) {
      if (scores[row * size + col] === 0) continue;
      const rising = byPattern[(row + col) % length] ?? 0;
      const falling = byPattern[length + ((row + size - col) % length)] ?? 0;
      scores[row * size + col] = Math.max(rising, falling);
    }
  }
  return scores;
}
