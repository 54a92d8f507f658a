/** Asking for a rematch, and the room that follows when both players have. */
import { opponentOf, type Seat } from "../game/seat.ts";
import { accept, refuse, type Result } from "../core/result.ts";
import type { Fact, Occupant, Opening } from "./facts.ts";
import { occupantOf, type RoomState } from "./state.ts";
import { wrongPhase } from "./wrong-phase.ts";

/** Whether this seat's asking would settle the rematch, whose room must then be opened first. */
export function settlesRematch(room: RoomState, seat: Seat): boolean {
  const opponent = room.seats[opponentOf(seat)];
  if (room.phase !== "ended" || room.next !== null || !opponent) return false;
  return opponent.wantsRematch || opponent.bot !== null;
}

/** `next` is the new room if this settles the rematch. Asking again changes nothing. */
export function decideRematch(room: RoomState, seat: Seat, next: string | null): Result<Fact[]> {
  if (room.phase !== "ended") return wrongPhase("not-ended");
  const opponent = room.seats[opponentOf(seat)];
  if (!opponent) {
    return refuse("not-allowed", "Nobody took the other seat.", { cause: "no-opponent" });
  }
  if (occupantOf(room, seat).wantsRematch) return accept([]);
  if (opponent.bot === null) return accept([{ type: "rematch", seat, next }]);
  return accept([
    { type: "rematch", seat, next: null },
    { type: "rematch", seat: opponentOf(seat), next },
  ]);
}

/** The seats are swapped. After a hunt for any fleet, the new hider needs the same lengths. */
export function planRematch(room: RoomState): {
  opening: Opening;
  occupants: [Occupant, Occupant];
} {
  const { rules, listed, watchable, disposable } = room;
  const fleet = occupantOf(room, 0).fleet?.lengths ?? rules.fleet;
  return {
    opening: {
      ...{ rules: { ...rules, fleet }, origin: "rematch", previous: room.code },
      ...{ listed, watchable, disposable },
    },
    occupants: [occupantOf(room, 1), occupantOf(room, 0)],
  };
}
