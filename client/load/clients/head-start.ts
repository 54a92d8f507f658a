/** Starts the rooms at different points of their first games, so that games end from the first second on. */
import type { ExpectedGame } from "./expected-game.ts";
import type { Place } from "./simulation.ts";

/** For each player of all rooms together, which a server takes some ten seconds to play. */
const SHOTS_TO_SKIP = 50_000;
/** Its multiples spread evenly, however few they are. Room 0 is one shot from its end. */
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/**
 * Gives how many of the winner's shots are left when measuring begins. The room plays up to there at
 * full speed. Where that would be too much work, the game is shortened instead.
 */
export function giveHeadStart(game: ExpectedGame, { plan, index, recorder }: Place): number {
  const isCrowd = index >= plan.rooms && plan.rooms > 0;
  const left = isCrowd ? Infinity : 1 + Math.floor(((index * GOLDEN_RATIO) % 1) * game.shotsLeft);
  // Skipped shots would count against a rate limit, or add to a load that is being measured.
  const maySkip = plan.loadToken !== undefined && !recorder.isMeasuring;
  game.shorten(left + (maySkip ? Math.floor(SHOTS_TO_SKIP / Math.max(plan.rooms, 1)) : 0));
  return left;
}
