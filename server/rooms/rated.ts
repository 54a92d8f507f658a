/** What a game needs in order to be rated. */
import { refuse, type Refused } from "../../shared/core/result.ts";
import { presetOf, type Rules } from "../../shared/game/rules.ts";
import type { CreateOptions } from "../../shared/protocol/commands.ts";
import { isAccount } from "../../shared/room/player-id.ts";

export function checkRated(
  player: string,
  rules: Rules,
  { opponent }: CreateOptions,
): Refused | null {
  if (!isAccount(player)) return refuse("not-signed-in");
  if (opponent) {
    const message = "A game against the computer is never rated.";
    return refuse("bad-rules", message, { field: "rated", cause: "computer-not-rated" });
  }
  if (rules.mode === "duel" && presetOf(rules) !== null) return null;
  const message = "A rated game has the rules of classic, salvo or sea-battle, with any clock.";
  return refuse("bad-rules", message, { field: "rated", cause: "rated-needs-preset" });
}
