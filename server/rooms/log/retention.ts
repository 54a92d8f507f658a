/** How long a room's log is kept after its latest entry. */
import type { Fact } from "../../../shared/room/facts.ts";
import { hasBegun, type RoomState } from "../../../shared/room/state.ts";

export const DAY_MS = 24 * 60 * 60 * 1000;
export const DISPOSABLE_MS = 5 * 60 * 1000;

/** `facts` are about to be appended to `room`. */
export function timeToLiveMs(room: RoomState, facts: Fact[], retentionDays: number): number {
  const retentionMs = Math.ceil(retentionDays * DAY_MS);
  if (room.disposable) return Math.min(DISPOSABLE_MS, retentionMs);
  const begun = hasBegun(room) || facts.some((fact) => fact.type === "turn" && fact.turn !== null);
  return begun ? retentionMs : Math.min(DAY_MS, retentionMs);
}
