/** Finds the room that a principal names, and decides what it may see there. */
import { refuse, type Result } from "../../shared/core/result.ts";
import type { Seat } from "../../shared/game/seat.ts";
import { readRoomCode } from "../../shared/protocol/room-code.ts";
import { seatOf, type RoomState } from "../../shared/room/state.ts";
import { UNLIMITED } from "../limits/rate-limiter.ts";
import { refresh } from "./live/commit.ts";
import type { LiveRoom } from "./live/live-room.ts";
import type { Rooms } from "./live/rooms.ts";
import type { Principal } from "./principal.ts";

/**
 * Sends an operation's result to its caller while nothing else can happen in the room. So a view
 * precedes the room's later events, and the time that encoding takes is charged to the principal.
 */
export type Respond<T> = (value: T) => void;

/** Runs a job in the room that a person named, and counts a wrong code against their address. */
export function inRoom<T>(
  rooms: Rooms,
  principal: Principal,
  typedCode: string,
  job: (room: LiveRoom) => Promise<Result<T>>,
): Promise<Result<T>> {
  const code = readRoomCode(typedCode);
  if (code === null) return Promise.resolve(refuse("no-such-room"));
  if (principal.connection?.follows(code)) return rooms.run(code, job);

  return rooms.run(code, async (room) => {
    // Looked up before the limiter is asked, or a burst of guesses would all pass it at once.
    const { limiter, connection } = principal;
    const state = room.state ?? (await refresh(room, limiter));
    // An address that is out of guesses learns nothing, but its players still reach their seats.
    if (state && seatOfPrincipal(state, principal) !== null) {
      room.address = limiter.address;
      return job(room);
    }
    if (room.address === UNLIMITED.address) room.address = limiter.address;
    return (
      limiter.chargeCodeLookup(state !== null, connection ? "connection" : "request") ?? job(room)
    );
  });
}

export function seatOfPrincipal(state: RoomState, { player }: Principal): Seat | null {
  return player === null ? null : seatOf(state, player);
}
