/** What a game is waiting for, and from whom. */
import { hidesFleet } from "../game/rules.ts";
import { SEATS, type Seat } from "../game/seat.ts";
import type { View } from "../protocol/view.ts";
import { isFull } from "./players.ts";

export type Due =
  /** Someone to take the free seat. The seated player may still have a fleet to place. */
  | { kind: "opponent" }
  | { kind: "fleets"; seats: [Seat] | [Seat, Seat] }
  /** Every fleet is placed, and the event that gives the first turn is on its way. */
  | { kind: "first-turn" }
  /** `salvo` is the number of shots under salvo turns, and otherwise null. */
  | { kind: "turn"; seat: Seat; isYours: boolean; salvo: number | null }
  /** Nobody has the turn until the last shot of a salvo has landed, or the end is announced. */
  | { kind: "shots-landing" }
  /** The game has ended. */
  | { kind: "nothing" };

export function dueOf(view: View): Due {
  const { phase, turn, rules, shotsDue } = view;
  if (phase === "ended") return { kind: "nothing" };
  if (turn !== null) {
    const salvo = rules.turnRule === "salvo" ? shotsDue : null;
    return { kind: "turn", seat: turn, isYours: isMyTurn(view), salvo };
  }
  if (phase === "firing") return { kind: "shots-landing" };
  if (!isFull(view)) return { kind: "opponent" };
  const [first, second] = seatsToPlace(view);
  if (first === undefined) return { kind: "first-turn" };
  return { kind: "fleets", seats: second === undefined ? [first] : [first, second] };
}

export function isMyTurn({ you, turn }: View): boolean {
  return you !== null && turn === you;
}

/** Whether a seat, by default the viewer's, has a fleet to place. A spectator has none. */
export function mustPlace(view: View, seat: Seat | null = view.you): boolean {
  const { phase, rules, seats } = view;
  return phase === "placing" && seat !== null && hidesFleet(rules, seat) && !seats[seat]?.lengths;
}

/** Includes a seat that is still free. */
export function seatsToPlace(view: View): Seat[] {
  return SEATS.filter((seat) => mustPlace(view, seat));
}

/** Whether a seat, by default the viewer's, has a fleet to place or a shot to fire. */
export function isAwaited(view: View, seat: Seat | null = view.you): boolean {
  return seat !== null && (view.turn === seat || mustPlace(view, seat));
}
