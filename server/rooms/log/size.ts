/** The most that a room can take in the store, which its opener's address is charged beforehand. */
import { LIMITS } from "../../../shared/core/limits.ts";
import type { Rules } from "../../../shared/game/rules.ts";

/** Its keys, header, names, salts and the entries that are neither shots nor chat. */
const ROOM_BYTES = 3000;
/** An entry with its tag, key and time, and Redis's own bytes for it. */
const ENTRY_BYTES = 50;
const SHIP_BYTES = 16;

/** Without its chat, which is charged line by line. */
export function maxRoomBytes({ mode, size, fleet }: Rules): number {
  const ships = fleet === "any" ? Math.min(LIMITS.maxShips, size * size) : fleet.length;
  return ROOM_BYTES + (mode === "duel" ? 2 : 1) * (size * size * ENTRY_BYTES + ships * SHIP_BYTES);
}

export function chatLineBytes(text: string): number {
  return ENTRY_BYTES + Buffer.byteLength(JSON.stringify(text));
}
