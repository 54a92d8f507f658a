/**
 * What a room does without being asked: time-outs, and the computer's moves. Every node that holds
 * the room tries, and the append lets one of them succeed.
 */
import { accept, type Result } from "../../../shared/core/result.ts";
import { decideTimeout } from "../../../shared/room/clock.ts";
import { computerToMove } from "../../../shared/room/computer.ts";
import type { Fact } from "../../../shared/room/facts.ts";
import type { RoomState } from "../../../shared/room/state.ts";
import { secureRandom } from "../../ops/secure-random.ts";
import { commit } from "./commit.ts";
import type { RoomContext } from "./context.ts";
import type { LiveRoom } from "./live-room.ts";

/** The computer pauses in an untimed room that nobody follows, but still answers a recent command. */
const PAUSE_AFTER_MS = 3000;

/** When the room next has something to do; null if it only waits for its players. */
export function nextActionAt({ state, followers, usedAt, context }: LiveRoom): number | null {
  if (!state || !computerToMove(state)) return state?.clock?.deadline ?? null;
  // If anybody follows the room on another node, the computer plays on there.
  const isUnattended = followers.isEmpty && state.turnStartedAt > usedAt + PAUSE_AFTER_MS;
  return isUnattended && !state.clock ? null : context.computer.movesAt(state);
}

export function runDueAction(room: LiveRoom): Promise<Result<null>> {
  return commit(room, {
    key: null,
    decide: (state) => accept(decideDueAction(state, room.context)),
    reply: () => accept(null),
  });
}

/** No facts if nothing is due, as when another node has acted first. */
function decideDueAction(state: RoomState, { store, computer }: RoomContext): Fact[] {
  const now = Date.now();
  const mover = computerToMove(state);
  // However late the computer is, the clock never takes its turn.
  if (mover) return now < computer.movesAt(state) ? [] : computer.move(state, mover);
  return decideTimeout(state, { now, storeAwayAt: store.lastOutageAt() }, secureRandom);
}
