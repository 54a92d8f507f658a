/** Who may look at a local game, and what they see. */
import { SEATS, type Seat } from "../../../../shared/game/seat.ts";
import type { View } from "../../../../shared/protocol/view.ts";
import { viewOf, type Viewer } from "../../../../shared/room/disclose.ts";
import { isReady } from "../../../../shared/room/seating.ts";
import type { RoomState } from "../../../../shared/room/state.ts";

export function viewFor(state: RoomState, viewer: Viewer): View {
  return viewOf(state, viewer, Date.now(), { online: [true, true], spectators: 0 });
}

/** The person's seat; null in a game for two. */
export function seatAgainstComputer({ seats }: RoomState): Seat | null {
  return seats[1]?.bot ? 0 : seats[0]?.bot ? 1 : null;
}

/** Who has to place or fire next. Two players place one after the other. Null after the end. */
export function seatDue(state: RoomState): Seat | null {
  if (state.phase !== "placing") return state.turn;
  return SEATS.find((seat) => !isReady(state, seat)) ?? null;
}
