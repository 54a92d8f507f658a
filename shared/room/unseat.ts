/** The host of an invitation frees the seat of a guest who has done nothing in the game. */
import { LIMITS } from "../core/limits.ts";
import { accept, refuse, type Result } from "../core/result.ts";
import { opponentOf, type Seat } from "../game/seat.ts";
import type { Fact } from "./facts.ts";
import type { RoomState } from "./state.ts";
import { wrongPhase } from "./wrong-phase.ts";

export function decideUnseat(room: RoomState, seat: Seat): Result<Fact[]> {
  if (room.phase === "ended") return wrongPhase("ended");
  if (room.host !== seat) {
    const message = "Only the creator of an invitation can free a seat.";
    return refuse("not-allowed", message, { cause: "not-host" });
  }
  const guest = room.seats[opponentOf(seat)];
  if (!guest || guest.bot || room.challenge !== undefined) {
    return refuse("not-allowed", "No guest has taken the other seat.", { cause: "no-guest" });
  }
  // The clock's shots count too: the next guest would learn from them.
  if (guest.fleet || guest.shots.length > 0) {
    const message = "Your guest has already placed or fired.";
    return refuse("not-allowed", message, { cause: "guest-has-played" });
  }
  const limit = LIMITS.unseatsPerRoom;
  if (room.unseated.length >= limit) {
    const message = `A room's seat can be freed ${limit} times. Start a new game.`;
    return refuse("too-large", message, { cause: "too-many-unseats", limit });
  }
  return accept([{ type: "unseated", seat: opponentOf(seat) }]);
}
