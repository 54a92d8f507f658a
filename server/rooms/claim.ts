/** Ends a game whose next move is owed by a player who has left. */
import { accept, type Result } from "../../shared/core/result.ts";
import type { Seat } from "../../shared/game/seat.ts";
import { decideClaim, type Absence } from "../../shared/room/claim.ts";
import { inRoom } from "./access.ts";
import { absenceFor } from "./live/absence.ts";
import { commit } from "./live/commit.ts";
import type { Rooms } from "./live/rooms.ts";
import type { Target } from "./play.ts";
import { idempotencyKey, type Player } from "./principal.ts";

export function claim(
  rooms: Rooms,
  principal: Player,
  { room: code, id }: Target,
): Promise<Result<object>> {
  return inRoom(rooms, principal, code, async (room) => {
    // The opponent may have come back on another node, and the hint may have been lost.
    await room.presence.exchange();
    // Departures are in the node's time, which is never ahead of the room's: a claim is never early.
    const { clock } = room.context;
    const absence = (seat: Seat): Absence =>
      absenceFor(seat, room.presence.attendance, room.context);
    return commit(room, {
      key: idempotencyKey(principal, "claim", id),
      decide: (state) => decideClaim(state, principal.player, absence, clock.now()),
      reply: () => accept({}),
    });
  });
}
