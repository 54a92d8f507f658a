/** A moderator's closing of a room. It ends the game without revealing a fleet, and hides the room. */
import { refuse, type Refused } from "../core/result.ts";
import { ABORT } from "./clock.ts";
import type { Fact } from "./facts.ts";
import type { RoomState } from "./state.ts";

/** Reopening shows the room again. Its game stays ended. */
export function decideClosing(room: RoomState, isClosed: boolean): Fact[] {
  if (room.isClosed === isClosed) return [];
  if (!isClosed) return [{ type: "reopened" }];
  return room.phase === "ended" ? [{ type: "closed" }] : [{ type: "closed" }, ABORT];
}

export function roomClosed(): Refused {
  return refuse("not-allowed", "A moderator has closed this room.", { cause: "room-closed" });
}
