/** How a rated game changed its players' ratings. */
import { setTimeout as sleep } from "node:timers/promises";
import { shooters } from "../../../shared/summary/players.ts";
import { BattleshipError, type AccountApi, type RatingChange, type View } from "../../sdk/index.ts";
import { nameOf } from "./wording.ts";

/** The server rates a game when it archives it, a few seconds after the end. */
const WAITS_MS = [0, 500, 750, 1000, 1000, 1500, 2000, 3000, 5000];

/** Empty for a game that is not rated, and after `signal`. */
export async function ratingLines(
  api: AccountApi,
  view: View,
  signal?: AbortSignal,
): Promise<string[]> {
  if (!view.rated || view.winner === null) return [];
  for (const waitMs of WAITS_MS) {
    await sleep(waitMs, undefined, { signal }).catch(() => undefined);
    if (signal?.aborted) return [];
    const changes = await api.ratingChanges(view.room).catch((error: unknown) => {
      if (error instanceof BattleshipError) return null;
      throw error;
    });
    if (!changes) continue;
    const lines = shooters(view).flatMap((seat) => {
      const whose = seat === view.you ? "Your" : `${nameOf(view, seat)}'s`;
      const change = changes[seat];
      return change ? `${whose} rating: ${describeRatingChange(change)}.` : [];
    });
    return lines.length > 0 ? lines : ["This game changed no rating."];
  }
  return ['The new ratings are not ready yet. "battleship games" will show yours.'];
}

export function describeRatingChange(change: RatingChange): string {
  const [before, after] = [Math.round(change.before), Math.round(change.after)];
  const note = change.provisional ? ", provisional" : "";
  return `${after} (${after < before ? "" : "+"}${after - before}${note})`;
}
