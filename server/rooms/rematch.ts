/** Offers a rematch, and opens its room when both players have. */
import { accept, type Result } from "../../shared/core/result.ts";
import { decide } from "../../shared/room/decide.ts";
import { planRematch, settlesRematch } from "../../shared/room/rematch.ts";
import { seatOf, type RoomState } from "../../shared/room/state.ts";
import { secureRandom } from "../ops/secure-random.ts";
import { inRoom } from "./access.ts";
import { commit } from "./live/commit.ts";
import type { LiveRoom } from "./live/live-room.ts";
import type { Rooms } from "./live/rooms.ts";
import { openRoom, withComputerFleet } from "./open.ts";
import type { Player } from "./principal.ts";

/** It needs no idempotency key, since a second offer changes nothing. */
export function offerRematch(
  rooms: Rooms,
  principal: Player,
  code: string,
): Promise<Result<object>> {
  return inRoom(rooms, principal, code, async (room) => {
    const first = await commitOffer(room, principal, null);
    if (!first.ok) return first;
    if (!needsNextRoom(first.value, principal)) return accept({});
    // The room is opened before it is announced, so a crash in between breaks no link.
    const next = await openNextRoom(rooms, principal, first.value);
    if (!next.ok) return next;
    const second = await commitOffer(room, principal, next.value);
    return second.ok ? accept({}) : second;
  });
}

/** An offer that would settle the rematch is not stored until it can name the next room. */
function commitOffer(
  room: LiveRoom,
  principal: Player,
  next: string | null,
): Promise<Result<RoomState>> {
  return commit(room, {
    key: null,
    decide(state) {
      if (next === null && needsNextRoom(state, principal)) return accept([]);
      return decide(state, principal.player, { type: "rematch", next }, secureRandom);
    },
    reply: accept,
  });
}

function needsNextRoom(state: RoomState, { player }: Player): boolean {
  const seat = seatOf(state, player);
  return seat !== null && settlesRematch(state, seat);
}

async function openNextRoom(
  rooms: Rooms,
  { limiter }: Player,
  state: RoomState,
): Promise<Result<string>> {
  const hasComputer = state.seats.some((occupant) => occupant?.bot);
  const plan =
    (hasComputer ? limiter.checkCpuBudget() : null) ??
    limiter.chargeNewRoom() ??
    limiter.chargeCpuTime(() => withComputerFleet(planRematch(state)));
  // The old room's code is the idempotency key, so both players' nodes open the same room.
  return plan.ok ? openRoom(rooms, plan.value, state.code) : plan;
}
