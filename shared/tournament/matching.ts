/** Pairs as many of a list as can be paired, at the least cost. */
// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- the package has no types
/// <reference path="./edmonds-blossom-fixed.d.ts" />
import blossom from "edmonds-blossom-fixed";

/**
 * The exact method takes cubic time, so it gets only this many. Everyone among them may meet more
 * than half of the others, for as many rounds as a Swiss can have, and so all can be paired.
 */
const MAX_EXACT = 64;
/** How far down a long list a partner is looked for. */
const CANDIDATES = 24;
const MAX_COST = 1e9;

/**
 * `costOf` gives a whole number, or null for two who must not meet. Neighbours in the list should
 * be cheap: a long list is paired greedily from its head.
 */
export function pairUp<T>(list: readonly T[], costOf: (a: T, b: T) => number | null): [T, T][] {
  const [rest, pairs] = [[...list], [] as [T, T][]];
  while (rest.length > MAX_EXACT) {
    const head = rest.shift() as T;
    const costs = rest.slice(0, CANDIDATES).map((other) => costOf(head, other) ?? Infinity);
    const least = Math.min(...costs);
    if (least < Infinity) pairs.push([head, rest.splice(costs.indexOf(least), 1)[0] as T]);
  }

  const edges = rest.flatMap((a, first) =>
    rest.slice(first + 1).flatMap((b, offset) => {
      const cost = costOf(a, b);
      return cost === null ? [] : [[first, first + 1 + offset, MAX_COST - cost]];
    }),
  );
  const mates = edges.length > 0 ? blossom(edges, true) : [];
  for (const [first, second] of mates.entries()) {
    if (second > first) pairs.push([rest[first] as T, rest[second] as T]);
  }
  return pairs;
}
