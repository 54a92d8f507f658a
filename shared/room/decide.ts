/** Turns a player's command into facts, or a refusal. It never changes the room. */
import type { Cell } from "../game/cell.ts";
import type { Random } from "../game/random.ts";
import { opponentOf, type Seat } from "../game/seat.ts";
import { accept, refuse, type Result } from "../core/result.ts";
import { decideChat } from "./chat.ts";
import { ABORT, forfeitIn } from "./clock.ts";
import { roomClosed } from "./closing.ts";
import type { Fact } from "./facts.ts";
import { decideFire } from "./firing.ts";
import { decidePeek } from "./peeking.ts";
import { decideRematch, decideWithdrawal } from "./rematch.ts";
import { decideJoin, decidePlace, type ReadPlacement } from "./seating.ts";
import { seatOf, type RoomState } from "./state.ts";
import { decideUnseat } from "./unseat.ts";
import { wrongPhase } from "./wrong-phase.ts";

export type Command =
  | { type: "join"; name: string | null }
  | { type: "place"; placement: ReadPlacement }
  | { type: "fire"; cells: readonly Cell[]; after?: number }
  | { type: "resign" }
  | { type: "unseat" }
  | { type: "peek" }
  | { type: "chat"; text: string; isBlocked?: boolean }
  | { type: "rematch"; next: string | null }
  | { type: "withdraw-rematch" };

/** An empty list accepts a command that changes nothing. */
export function decide(
  room: RoomState,
  player: string,
  command: Command,
  random: Random,
): Result<Fact[]> {
  if (room.isClosed) return roomClosed();
  if (command.type === "join") return decideJoin(room, player, command.name);
  if (command.type === "peek") return decidePeek(room, player);
  const seat = seatOf(room, player);
  if (seat === null) return refuse("not-seated");
  switch (command.type) {
    case "place":
      return decidePlace(room, seat, command.placement, random);
    case "fire":
      return decideFire(room, seat, command);
    case "resign":
      return decideResign(room, seat);
    case "unseat":
      return decideUnseat(room, seat);
    case "chat":
      return decideChat(room, seat, command);
    case "rematch":
      return decideRematch(room, seat, command.next);
    case "withdraw-rematch":
      return decideWithdrawal(room, seat);
  }
}

function decideResign(room: RoomState, seat: Seat): Result<Fact[]> {
  if (room.phase === "ended") return wrongPhase("ended");
  if (room.phase === "placing") return accept([{ ...ABORT, ...forfeitIn(room, seat) }]);
  return accept([{ type: "ended", winner: opponentOf(seat), reason: "resigned" }]);
}
