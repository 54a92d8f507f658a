/** How one hunt ended, and what that means for its players. */
import type { Seat } from "../game/seat.ts";
import type { View } from "../protocol/view.ts";
import { outcomeOf, type WinningReason } from "./outcome.ts";
import { isMarked } from "./players.ts";

const HUNTER = 1;

/** One ended hunt. `isMarked` says that the hunter used Show ships. */
export type Hunt = { hunter: Seat; shots: number; isMarked: boolean } & (
  | { ending: "sunk" }
  /** The player in `by` resigned, ran out of time or left. */
  | { ending: "forfeit"; by: Seat; reason: Exclude<WinningReason, "sunk"> }
  /** It was called off, or claimed with no winner. */
  | { ending: "no-result" }
);

/** A played-out hunt is `hunted` for its hunter and `hid` for its hider: a score, not a win or a defeat. */
export type HuntStanding = "hunted" | "hid" | "won" | "lost" | "marked" | "no-result";

/** Only for a hunt that has ended. */
export function huntOf(view: View): Hunt {
  const shots = view.seats[HUNTER]?.stats.fired ?? 0;
  const hunt = { hunter: HUNTER, shots, isMarked: isMarked(view) } as const;
  const outcome = outcomeOf(view);
  if (!("winner" in outcome)) return { ...hunt, ending: "no-result" };
  const { reason, loser } = outcome;
  return reason === "sunk"
    ? { ...hunt, ending: "sunk" }
    : { ...hunt, ending: "forfeit", by: loser, reason };
}

/** What an ended hunt means for one of its players. */
export function huntStandingOf(view: View, seat: Seat): HuntStanding {
  const hunt = huntOf(view);
  if (hunt.ending === "no-result") return "no-result";
  if (hunt.isMarked) return "marked";
  if (hunt.ending === "forfeit") return hunt.by === seat ? "lost" : "won";
  return seat === hunt.hunter ? "hunted" : "hid";
}
