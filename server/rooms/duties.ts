/** What a room does without being asked. Every node that holds it tries, and the append picks one. */
import { accept, type Result } from "../../shared/core/result.ts";
import { decideTimeout } from "../../shared/room/clock.ts";
import { computerToMove } from "../../shared/room/computer.ts";
import type { Fact } from "../../shared/room/facts.ts";
import type { RoomState } from "../../shared/room/state.ts";
import { secureRandom } from "./secure-random.ts";
import type { RoomContext } from "./live-room.ts";

/** Long enough to answer a player who fires without following the room. */
const PLAYS_ON_ALONE_MS = 3000;

/**
 * When the room next has something to do; null if it only waits for its players. `attendedAt` is
 * when somebody last followed or used it on this node. If anybody follows it on another, the
 * computer plays on there.
 */
export function nextDutyAt(
  state: RoomState,
  { computer }: RoomContext,
  attendedAt: number,
): number | null {
  if (!computerToMove(state)) return state.clock?.deadline ?? null;
  const isPaused = !state.clock && state.turnStartedAt > attendedAt + PLAYS_ON_ALONE_MS;
  return isPaused ? null : computer.movesAt(state);
}

/** No facts if nothing is due, as when another node has acted first. */
export function decideDuty(state: RoomState, { store, computer }: RoomContext): Result<Fact[]> {
  const now = Date.now();
  const mover = computerToMove(state);
  // However late the computer is, the clock never takes its turn.
  if (mover) return accept(now < computer.movesAt(state) ? [] : computer.move(state, mover));
  return accept(decideTimeout(state, { now, storeAwayAt: store.lastAwayAt() }, secureRandom));
}
