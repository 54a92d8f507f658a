/** Takes the names that must not be shown out of what a room discloses. The log keeps them. */
import { bySeat, type Seat } from "../../../shared/game/seat.ts";
import type { RoomEvent } from "../../../shared/protocol/events.ts";
import type { RoomState } from "../../../shared/room/state.ts";
import type { Safeguards } from "../../safeguards/safeguards.ts";

type Named = { name: string | null } | null;

/** For a view or a listing. */
export function censorSeats<Shown extends { seats: [Named, Named] }>(
  safeguards: Safeguards,
  state: RoomState,
  shown: Shown,
): Shown {
  const seats = bySeat((seat) => {
    const seen = shown.seats[seat];
    return seen && hides(safeguards, state, seat, seen.name) ? { ...seen, name: null } : seen;
  });
  return { ...shown, seats };
}

export function censorEvent(safeguards: Safeguards, state: RoomState, event: RoomEvent): RoomEvent {
  const isHidden = "name" in event && hides(safeguards, state, event.seat, event.name);
  return isHidden ? { ...event, name: null } : event;
}

/** A tournament's game may be on its big screen. */
function hides(safeguards: Safeguards, state: RoomState, seat: Seat, name: string | null): boolean {
  const audience = state.listed || state.tournament !== undefined ? "public" : "private";
  return safeguards.hidesName(state.seats[seat]?.player ?? "", name, audience);
}
