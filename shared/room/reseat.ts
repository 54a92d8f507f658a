/** The changes to a seat that come from accounts: signing up, declining a challenge, and erasure. */
import { accept, refuse, type Result } from "../core/result.ts";
import { opponentOf } from "../game/seat.ts";
import { ABORT, forfeitIn } from "./clock.ts";
import type { Fact } from "./facts.ts";
import { ERASED_PLAYER } from "./player-id.ts";
import { seatOf, type RoomState } from "./state.ts";

/** Gives a guest's seat to the account that the guest has signed in to. A repeat changes nothing. */
export function decideAdoption(
  room: RoomState,
  guest: string,
  account: { player: string; name: string },
): Result<Fact[]> {
  const seat = seatOf(room, guest);
  const isSeated = seatOf(room, account.player) !== null;
  if (seat === null) return isSeated ? accept([]) : refuse("not-seated");
  if (isSeated) {
    const message = "Your account already has the other seat in this room.";
    return refuse("not-allowed", message, { cause: "own-opponent" });
  }
  return accept([{ type: "reseated", seat, ...account }]);
}

export function decideDecline(room: RoomState, player: string): Result<Fact[]> {
  if (room.challenge !== player) return refuse("not-found", "You have no challenge in that room.");
  if (room.phase === "ended") return accept([]);
  if (seatOf(room, player) !== null) {
    return refuse("not-allowed", "You have accepted this challenge.", { cause: "accepted" });
  }
  return accept([{ type: "ended", winner: null, reason: "aborted", isDeclined: true }]);
}

/** Resigns a game that is under way, and takes the account's name and chat out of the room. */
export function decideErasure(room: RoomState, player: string): Fact[] {
  const seat = seatOf(room, player);
  if (seat === null) {
    const declined = decideDecline(room, player);
    return declined.ok ? declined.value : [];
  }
  const erased: Fact = { type: "reseated", seat, player: ERASED_PLAYER, name: null };
  if (room.phase === "ended") return [erased];
  if (room.phase === "placing") return [{ ...ABORT, ...forfeitIn(room, seat) }, erased];
  return [{ type: "ended", winner: opponentOf(seat), reason: "resigned" }, erased];
}
