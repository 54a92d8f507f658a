/** Whom a game is waiting for, and for how long. */
import { hidesFleet } from "../../../shared/game/rules.ts";
import type { Seat } from "../../../shared/game/seat.ts";
import type { View } from "../../../shared/protocol/view.ts";

/** From here on a clock looks and sounds urgent. */
export const LOW_SECONDS = 10;

export function isMyTurn({ you, turn }: View): boolean {
  return you !== null && turn === you;
}

export function mustPlace({ phase, rules, seats }: View, seat: Seat): boolean {
  return phase === "placing" && hidesFleet(rules, seat) && !seats[seat]?.lengths;
}

export function isAwaited(view: View, seat: Seat): boolean {
  return view.turn === seat || mustPlace(view, seat);
}

/** Such as `1:05`. */
export function formatClock(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
