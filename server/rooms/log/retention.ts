/** How long a room's log is kept after its latest entry. */
import { isSlow, PLACING_TURNS } from "../../../shared/game/rules.ts";
import type { Fact } from "../../../shared/room/facts.ts";
import { ERASED_PLAYER } from "../../../shared/room/player-id.ts";
import { hasBegun, type RoomState } from "../../../shared/room/state.ts";

export const DAY_MS = 24 * 60 * 60 * 1000;
export const DISPOSABLE_MS = 5 * 60 * 1000;

/** `facts` are about to be appended to `room`. */
export function timeToLiveMs(room: RoomState, facts: Fact[], retentionDays: number): number {
  const retentionMs = Math.ceil(retentionDays * DAY_MS);
  if (room.disposable) return Math.min(DISPOSABLE_MS, retentionMs);
  // The log still holds the erased name, though nothing serves it. The archive has the game.
  const isErased = (holder: object | null): boolean =>
    holder !== null && "player" in holder && holder.player === ERASED_PLAYER;
  if (facts.some(isErased) || room.seats.some(isErased)) return Math.min(DAY_MS, retentionMs);
  if (isSlow(room.rules) && room.phase !== "ended" && facts.at(-1)?.type !== "ended") {
    return retentionMs + PLACING_TURNS * (room.rules.turnSeconds ?? 0) * 1000;
  }
  const begun = hasBegun(room) || facts.some((fact) => fact.type === "turn" && fact.turn !== null);
  return begun ? retentionMs : Math.min(DAY_MS, retentionMs);
}
