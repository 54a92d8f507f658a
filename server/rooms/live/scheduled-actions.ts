/**
 * What a room does without being asked: starting its clock, time-outs, and the computer's moves.
 * Every node that holds the room tries, and the append lets one of them succeed.
 */
import { accept, type Result } from "../../../shared/core/result.ts";
import { decideTimeout, timeoutAt } from "../../../shared/room/clock.ts";
import { computerToMove } from "../../../shared/room/computer.ts";
import type { Fact } from "../../../shared/room/facts.ts";
import { isWaitingForBoth, startFacts } from "../../../shared/room/seating.ts";
import type { RoomState } from "../../../shared/room/state.ts";
import { secureRandom } from "../../ops/secure-random.ts";
import { commit } from "./commit.ts";
import type { LiveRoom } from "./live-room.ts";

/** The computer pauses in an untimed room that nobody follows, but still answers a recent command. */
const PAUSE_AFTER_MS = 3000;
/** In a timed hunt it goes on for long enough to finish a classic one. No clock waits for its moves there. */
const PAUSE_TIMED_HUNT_AFTER_MS = 120_000;

/** When the room next has something to do; null if it only waits for its players. */
export function nextActionAt(room: LiveRoom): number | null {
  const { state, followers, usedAt, context } = room;
  if (state && isReadyToStart(state, room)) return room.now();
  if (!state) return null;
  if (!computerToMove(state)) return timeoutAt(state, context.store.lastOutageAt() + room.aheadMs);
  // If anybody follows the room on another node, the computer plays on there.
  const isUnattended = followers.isEmpty && state.turnStartedAt > usedAt + pauseAfterMs(state);
  return isUnattended ? null : context.computer.movesAt(state);
}

/** A timed duel needs the computer's moves to reach the time-outs that end it. */
function pauseAfterMs({ clock, rules }: RoomState): number {
  if (!clock) return PAUSE_AFTER_MS;
  return rules.mode === "hunt" ? PAUSE_TIMED_HUNT_AFTER_MS : Infinity;
}

export function runDueAction(room: LiveRoom): Promise<Result<null>> {
  return commit(room, {
    key: null,
    decide: (state) => accept(decideDueAction(state, room)),
    reply: () => accept(null),
  });
}

/** No facts if nothing is due, as when another node has acted first. */
function decideDueAction(state: RoomState, room: LiveRoom): Fact[] {
  if (isReadyToStart(state, room)) return startFacts(state);
  const { store, computer } = room.context;
  const now = room.now();
  const mover = computerToMove(state);
  // However late the computer is, the clock never takes its turn.
  if (mover) {
    return now < computer.movesAt(state) ? [] : computer.move(state, mover, now, room.address);
  }
  return decideTimeout(
    state,
    { now, storeAwayAt: store.lastOutageAt() + room.aheadMs },
    secureRandom,
  );
}

/** Only a node with followers keeps its presence current, so only such a node may say so. */
export function isReadyToStart(state: RoomState, { presence, followers }: LiveRoom): boolean {
  return (
    isWaitingForBoth(state) &&
    !followers.isEmpty &&
    !presence.attendance.isConnected.includes(false)
  );
}
