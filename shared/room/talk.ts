/** What players say to each other: chat, and asking for a rematch. */
import { opponentOf, type Seat } from "../game/seat.ts";
import { LIMITS } from "../core/limits.ts";
import { accept, refuse, type Result } from "../core/result.ts";
import type { Fact, Occupant, Opening } from "./facts.ts";
import { occupantOf, type RoomState } from "./state.ts";

export function decideChat(room: RoomState, seat: Seat, text: string): Result<Fact[]> {
  if (text.trim() === "") return refuse("bad-request", "The line is empty.", { field: "text" });
  if (room.chat.filter((line) => line.seat === seat).length >= LIMITS.chatLinesPerSeat) {
    return refuse("too-large", `A player may write ${LIMITS.chatLinesPerSeat} lines in a room.`);
  }
  return accept([{ type: "chat", seat, text }]);
}

/** Whether this seat's asking would settle the rematch, whose room must then be opened first. */
export function settlesRematch(room: RoomState, seat: Seat): boolean {
  const opponent = room.seats[opponentOf(seat)];
  if (room.phase !== "ended" || room.next !== null || !opponent) return false;
  return opponent.wantsRematch || opponent.bot !== null;
}

/** `next` is the new room if this settles the rematch. Asking again changes nothing. */
export function decideRematch(room: RoomState, seat: Seat, next: string | null): Result<Fact[]> {
  if (room.phase !== "ended") return refuse("wrong-phase", "The game is not over yet.");
  const opponent = room.seats[opponentOf(seat)];
  if (!opponent) return refuse("not-allowed", "Nobody took the other seat.");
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
