/**
 * The hunt match: two hunts with the seats swapped, won by the player who needs fewer shots. Along a
 * chain of rematches, hunts 1 and 2 are one match, 3 and 4 the next, and so on.
 */
import { opponentOf, type Seat } from "../game/seat.ts";
import type { View } from "../protocol/view.ts";
import { huntOf, type Hunt } from "./hunt.ts";

/** The most earlier rooms that one search for a round loads. */
export const MAX_EARLIER_HUNTS = 20;

/** Every seat in it, those of the first hunt too, is a player's seat in the second hunt's room. */
export type Match = { hunts: [Hunt, Hunt] } & (
  | ({ result: "won" | "lost" | "decided"; winner: Seat; loser: Seat } & (
      | { reason: "fewer-shots"; margin: number }
      /** The loser forfeited one hunt or both, and the winner neither. */
      | { reason: "forfeit" }
    ))
  | { result: "draw"; reason: "equal-shots" }
  | { result: "no-result"; reason: "marked" | "unfinished" | "both-forfeited" }
);

export type Round =
  | { round: 1 }
  | { round: 2; first: View }
  /** The hunts before this one cannot be counted. */
  | { round: null; cause: "expired" | "too-many" };

/** The rounds that are known, by room code. A `Map` will do. */
export interface RoundCache {
  get(code: string): 1 | 2 | undefined;
  set(code: string, round: 1 | 2): unknown;
}

/** Both hunts have ended. `you` is a seat in `second`, and a spectator's result is `decided`. */
export function matchOf(first: View, second: View, you: Seat | null = second.you): Match {
  const hunts: [Hunt, Hunt] = [withSeatsSwapped(huntOf(first)), huntOf(second)];
  const noResult = { hunts, result: "no-result" } as const;
  if (hunts.some((hunt) => hunt.isMarked)) return { ...noResult, reason: "marked" };
  if (hunts.some((hunt) => hunt.ending === "no-result"))
    return { ...noResult, reason: "unfinished" };

  const [forfeiter, other] = new Set(hunts.flatMap((hunt) => ("by" in hunt ? [hunt.by] : [])));
  if (other !== undefined) return { ...noResult, reason: "both-forfeited" };
  const margin = Math.abs(hunts[0].shots - hunts[1].shots);
  if (forfeiter === undefined && margin === 0)
    return { hunts, result: "draw", reason: "equal-shots" };

  const loser = forfeiter ?? hunts[hunts[0].shots > hunts[1].shots ? 0 : 1].hunter;
  const result = you === null ? "decided" : you === loser ? "lost" : "won";
  const decided = { hunts, result, winner: opponentOf(loser), loser } as const;
  return forfeiter === undefined
    ? { ...decided, reason: "fewer-shots", margin }
    : { ...decided, reason: "forfeit" };
}

/**
 * Which round of its match a hunt is, found by following `previous` to the first hunt or to one in
 * `cache`. With a cache that is kept along the chain, it loads one room at most. `load` gives null
 * for a room that has expired, and what it throws is passed on.
 */
export async function findRound(
  view: Pick<View, "room" | "previous">,
  load: (code: string) => Promise<View | null>,
  cache: RoundCache,
): Promise<Round> {
  const earlier: View[] = [];
  let oldest = view;
  let round = knownRound(oldest, cache);
  while (round === null && oldest.previous !== null) {
    if (earlier.length === MAX_EARLIER_HUNTS) return { round: null, cause: "too-many" };
    const loaded = await load(oldest.previous);
    if (!loaded) return { round: null, cause: "expired" };
    earlier.push(loaded);
    oldest = loaded;
    round = knownRound(oldest, cache);
  }
  const isFirst = (round === 1) === (earlier.length % 2 === 0);
  cache.set(view.room, isFirst ? 1 : 2);
  if (isFirst || view.previous === null) return { round: 1 };
  const first = earlier[0] ?? (await load(view.previous));
  return first ? { round: 2, first } : { round: null, cause: "expired" };
}

function knownRound(
  { room, previous }: Pick<View, "room" | "previous">,
  cache: RoundCache,
): 1 | 2 | null {
  if (previous === null) return 1;
  const before = cache.get(previous);
  return cache.get(room) ?? (before === undefined ? null : before === 1 ? 2 : 1);
}

function withSeatsSwapped(hunt: Hunt): Hunt {
  const hunter = opponentOf(hunt.hunter);
  return "by" in hunt ? { ...hunt, hunter, by: opponentOf(hunt.by) } : { ...hunt, hunter };
}
