/** What the viewer can do about an opponent who has left, and how close a seat is to losing on time. */
import { MISSED_TURNS_TO_LOSE } from "../game/rules.ts";
import { opponentOf, type Seat } from "../game/seat.ts";
import type { View } from "../protocol/view.ts";
import { isAwaited } from "./due.ts";

export interface Claim {
  /** The server's time from which `claim` is accepted. */
  at: number;
  effect: "win" | "no-winner" | "abort";
}

/** Null unless the viewer's opponent is offline and owes the next move. */
export function claimOf(view: View): Claim | null {
  const { you, phase, rules, seats } = view;
  const at = you === null ? null : (seats[you]?.claimAt ?? null);
  // `claimAt` comes with presence, which can be a second behind the events.
  if (you === null || at === null) return null;
  if (!isAwaited(view, opponentOf(you)) && !isWaitingForBoth(view)) return null;
  if (phase === "placing") return { at, effect: view.tournament ? "win" : "abort" };
  return { at, effect: rules.turnSeconds === null ? "no-winner" : "win" };
}

/** Whether the viewer is the host, and their guest has neither placed nor fired, nor was challenged. */
export function mayUnseat({ you, host, phase, seats, challenge }: View): boolean {
  if (challenge) return false;
  const guest = you !== null && you === host ? seats[opponentOf(you)] : null;
  return phase !== "ended" && guest?.bot === null && !guest.lengths && guest.shots.length === 0;
}

/** Whether both seats are taken, but the clock waits for both players to be online. */
export function isWaitingForBoth({ waitForBoth, phase, deadline, seats }: View): boolean {
  return waitForBoth && phase === "placing" && deadline === null && !seats.includes(null);
}

/** Whether a seat loses the game if it lets its clock run out once more. */
export function losesOnNextTimeout({ seats }: View, seat: Seat): boolean {
  return (seats[seat]?.missedTurns ?? 0) + 1 >= MISSED_TURNS_TO_LOSE;
}
