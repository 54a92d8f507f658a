/** The words for a room's clock: what it is, how much is left, and the turns that it has fired. */
import { isSlow, MISSED_TURNS_TO_LOSE, PLACING_TURNS } from "../../../shared/game/rules.ts";
import { SEATS } from "../../../shared/game/seat.ts";
import { losesOnNextTimeout } from "../../../shared/summary/remedies.ts";
import type { Room, Rules, View } from "../../sdk/index.ts";
import { paint } from "../colour.ts";
import { describeDuration } from "./duration.ts";
import { counted, subjectOf } from "./wording.ts";

export const SLOW_RULE =
  "A slow game: quit and return as you like, but the first missed turn loses.";

/** Empty for a game with no clock. */
export function describeClock({ turnSeconds }: Pick<Rules, "turnSeconds">): string[] {
  if (turnSeconds === null) return [];
  const placing = describeDuration(PLACING_TURNS * turnSeconds);
  return [
    `Clock: ${placing} to place ships, then ${describeDuration(turnSeconds)} a turn.`,
    isSlow({ turnSeconds })
      ? SLOW_RULE
      : `A missed turn is fired for you, and ${MISSED_TURNS_TO_LOSE} in a row lose.`,
  ];
}

export function secondsLeft(room: Room): number | null {
  const { deadline } = room.view;
  return deadline === null ? null : Math.max(0, Math.round((deadline - room.now()) / 1000));
}

export function missedTurnLines(view: View): string[] {
  if (view.phase !== "firing") return [];
  return SEATS.flatMap((seat) => {
    const missed = view.seats[seat]?.missedTurns ?? 0;
    // A release 1 server sends no count, which events then turn into NaN.
    if (!(missed > 0)) return [];
    const line = `${subjectOf(view, seat)} missed ${counted(missed, "turn")}.`;
    return losesOnNextTimeout(view, seat)
      ? paint(["bold", "red"], `${line} One more loses.`)
      : paint("yellow", line);
  });
}
