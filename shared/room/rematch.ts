/** Asking for a rematch, and the room that follows when both players have. */
import { opponentOf, type Seat } from "../game/seat.ts";
import { LIMITS } from "../core/limits.ts";
import { accept, refuse, type Result } from "../core/result.ts";
import type { Fact, Occupant, Opening } from "./facts.ts";
import { ERASED_PLAYER } from "./player-id.ts";
import { withWaitForBoth } from "./seating.ts";
import { occupantOf, type RoomState } from "./state.ts";
import { wrongPhase } from "./wrong-phase.ts";

/** Whether this seat's asking would settle the rematch, whose room must then be opened first. */
export function settlesRematch(room: RoomState, seat: Seat): boolean {
  const opponent = room.seats[opponentOf(seat)];
  if (room.phase !== "ended" || room.next !== null || room.isClosed || !opponent) return false;
  return opponent.wantsRematch || opponent.bot !== null;
}

/** `next` is the new room if this settles the rematch. Asking again changes nothing. */
export function decideRematch(room: RoomState, seat: Seat, next: string | null): Result<Fact[]> {
  if (room.phase !== "ended") return wrongPhase("not-ended");
  const opponent = room.seats[opponentOf(seat)];
  if (!opponent) {
    return refuse("not-allowed", "Nobody took the other seat.", { cause: "no-opponent" });
  }
  if (room.tournament !== undefined) {
    return refuse("not-allowed", "A tournament's game has no rematch.", {
      cause: "tournament-game",
    });
  }
  if (opponent.player === ERASED_PLAYER) {
    return refuse("not-allowed", "Your opponent has left for good.", { cause: "no-opponent" });
  }
  if (occupantOf(room, seat).wantsRematch) return accept([]);
  if (!settlesRematch(room, seat)) return accept([{ type: "rematch", seat, next: null }]);
  if (opponent.bot === null) return accept([{ type: "rematch", seat, next }]);
  return accept([
    { type: "rematch", seat, next: null },
    { type: "rematch", seat: opponentOf(seat), next },
  ]);
}

/** With no offer to take back, it changes nothing. */
export function decideWithdrawal(room: RoomState, seat: Seat): Result<Fact[]> {
  if (room.phase !== "ended") return wrongPhase("not-ended");
  if (room.next !== null) {
    const message = "The rematch has already been accepted.";
    return refuse("not-allowed", message, { cause: "rematch-agreed" });
  }
  const { wantsRematch, withdrawals } = occupantOf(room, seat);
  if (!wantsRematch) return accept([]);
  const limit = LIMITS.withdrawalsPerSeat;
  if (withdrawals >= limit) {
    const message = `An offer can be taken back ${limit} times.`;
    return refuse("too-large", message, { cause: "too-many-withdrawals", limit });
  }
  return accept([{ type: "withdrawn", seat }]);
}

/** The seats are swapped. After a hunt for any fleet, the new hider needs the same lengths. */
export function planRematch(
  room: RoomState,
  { waitForBoth = false } = {},
): {
  opening: Opening;
  occupants: [Occupant, Occupant];
} {
  const { rules, listed, watchable, disposable, rated, noChat } = room;
  const fleet = occupantOf(room, 0).fleet?.lengths ?? rules.fleet;
  const opening: Opening = {
    ...{ rules: { ...rules, fleet }, origin: "rematch", previous: room.code },
    ...{ listed, watchable, disposable },
    ...(rated && { rated }),
    ...(noChat && { noChat }),
  };
  const occupants: [Occupant, Occupant] = [occupantOf(room, 1), occupantOf(room, 0)];
  const waits = waitForBoth || room.waitForBoth;
  return { opening: waits ? withWaitForBoth(opening, occupants) : opening, occupants };
}
