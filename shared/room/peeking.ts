/** Cheat mode: a hunter may look at the computer's fleet, and the game then says so. */
import { accept, refuse, type Result } from "../core/result.ts";
import type { Fact } from "./facts.ts";
import { fleetsAreRevealed, occupantOf, seatOf, type RoomState } from "./state.ts";
import { wrongPhase } from "./wrong-phase.ts";

/** Looking again changes nothing, and nor does looking once the fleet is public. */
export function decidePeek(room: RoomState, player: string): Result<Fact[]> {
  if (!huntsComputer(room, player)) {
    const message = "Only the hunter in a hunt against the computer may peek.";
    return refuse("not-allowed", message, { cause: "cannot-peek" });
  }
  if (occupantOf(room, 1).peeked || fleetsAreRevealed(room)) return accept([]);
  if (room.phase === "ended") return wrongPhase("aborted");
  return accept([{ type: "peeked", seat: 1 }]);
}

export function huntsComputer(room: RoomState, player: string): boolean {
  return room.rules.mode === "hunt" && Boolean(room.seats[0]?.bot) && seatOf(room, player) === 1;
}
