/** How often Your games asks the server about each game. */
import { isOver, isUnscoredHunt, type Summary } from "./summary.ts";

const ENDED_EVERY_MS = 24 * 60 * 60 * 1000;
/** Each look into a room that is closed to spectators takes a connection. */
const CLOSED_EVERY_MS = 15_000;
const JUST_LEFT_MS = 60_000;

/** `ageMs` is the summary's age. `isFresh`: the player has just come to the page. */
export function isRefreshDue(game: Summary, ageMs: number, isFresh: boolean): boolean {
  // The device's clock may have been set back.
  const age = Math.abs(ageMs);
  if (game.wantsRematch) return true;
  if (!isOver(game)) return isFresh || game.watchable || age >= CLOSED_EVERY_MS;
  // The player may have left before the server confirmed their offer of a rematch.
  return age >= ENDED_EVERY_MS || (isFresh && (age < JUST_LEFT_MS || isUnscoredHunt(game)));
}
