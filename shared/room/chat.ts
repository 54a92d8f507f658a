/** The players' chat. */
import { LIMITS } from "../core/limits.ts";
import { accept, refuse, type Result } from "../core/result.ts";
import { hasVisibleText } from "../core/visible-text.ts";
import type { Seat } from "../game/seat.ts";
import type { Fact } from "./facts.ts";
import type { RoomState } from "./state.ts";

export function decideChat(
  room: RoomState,
  seat: Seat,
  { text, isBlocked }: { text: string; isBlocked?: boolean },
): Result<Fact[]> {
  if (room.noChat)
    return refuse("not-allowed", "This room has no chat.", { cause: "room-chat-off" });
  if (!hasVisibleText(text)) {
    return refuse("bad-request", "The line is empty.", { field: "text", cause: "empty-line" });
  }
  const limit = LIMITS.chatLinesPerSeat;
  if (room.chat.filter((line) => line.seat === seat).length >= limit) {
    const message = `A player may write ${limit} lines in a room.`;
    return refuse("too-large", message, { cause: "too-many-lines", limit });
  }
  return accept([{ type: "chat", seat, text, ...(isBlocked && { isBlocked }) }]);
}
