/** Offers a rematch or takes the offer back, and opens its room when both players have offered. */
import { accept, type Result } from "../../shared/core/result.ts";
import type { RematchOptions } from "../../shared/protocol/commands.ts";
import { decide } from "../../shared/room/decide.ts";
import { withComputerFleet } from "../../shared/room/plan.ts";
import { planRematch, settlesRematch } from "../../shared/room/rematch.ts";
import { seatOf, type RoomState } from "../../shared/room/state.ts";
import { inOneStep } from "../limits/work-queue.ts";
import { secureRandom } from "../ops/secure-random.ts";
import { inRoom } from "./access.ts";
import { commit } from "./live/commit.ts";
import type { LiveRoom } from "./live/live-room.ts";
import type { Rooms } from "./live/rooms.ts";
import { maxRoomBytes } from "./log/size.ts";
import { openRoom } from "./open.ts";
import { runCommand, type Target } from "./play.ts";
import { idempotencyKey, type Player } from "./principal.ts";

/** A room that was opened for the rematch, and how many offers had been withdrawn by then. */
interface NextRoom {
  code: string;
  withdrawals: number;
}

export function offerRematch(
  rooms: Rooms,
  principal: Player,
  { room: code, id, waitForBoth = false }: Target & Pick<RematchOptions, "waitForBoth">,
): Promise<Result<object>> {
  const key = idempotencyKey(principal, "rematch", id);
  return inRoom(rooms, principal, code, async (room) => {
    let next: NextRoom | null = null;
    // Another round is needed only after a withdrawal, and those are limited.
    for (;;) {
      const unsettled: Result<RoomState | null> = await commitOffer(room, principal, key, next);
      if (!unsettled.ok) return unsettled;
      if (!unsettled.value) return accept({});
      // The room is opened before it is announced, so a crash in between breaks no link.
      const opened = await openNextRoom(rooms, principal, unsettled.value, waitForBoth);
      if (!opened.ok) return opened;
      next = opened.value;
    }
  });
}

export function withdrawRematch(
  rooms: Rooms,
  principal: Player,
  target: Target,
): Promise<Result<object>> {
  return runCommand(rooms, principal, target, { type: "withdraw-rematch" }, () => accept({}));
}

/** An offer that settles the rematch is stored only with its room. Gives the state if it lacks one. */
function commitOffer(
  room: LiveRoom,
  { player }: Player,
  key: string | null,
  next: NextRoom | null,
): Promise<Result<RoomState | null>> {
  function lacksRoom(state: RoomState): boolean {
    const seat = seatOf(state, player);
    return (
      seat !== null && settlesRematch(state, seat) && next?.withdrawals !== withdrawalsIn(state)
    );
  }
  const command = { type: "rematch", next: next?.code ?? null } as const;
  return commit(room, {
    key,
    decide: (state) =>
      lacksRoom(state) ? accept([]) : decide(state, player, command, secureRandom),
    reply: (state, receipt) => accept(!receipt && lacksRoom(state) ? state : null),
  });
}

async function openNextRoom(
  rooms: Rooms,
  { limiter }: Player,
  state: RoomState,
  waitForBoth: boolean,
): Promise<Result<NextRoom>> {
  const hasComputer = state.seats.some((occupant) => occupant?.bot);
  const planned = planRematch(state, { waitForBoth });
  const refused =
    limiter.chargeNewRoom() ?? limiter.chargeStorage(maxRoomBytes(planned.opening.rules));
  if (refused) return refused;
  // This holds up the ended room, in which the only other player is the computer.
  const drawing = inOneStep(() => withComputerFleet(planned, secureRandom));
  const plan = hasComputer ? await rooms.context.work.run(limiter, drawing) : accept(planned);
  if (!plan.ok) return plan;
  // With this key both players' nodes open the same room. One that was opened for an offer which
  // was then withdrawn is not used again, because its clock may have run out.
  const withdrawals = withdrawalsIn(state);
  const key = withdrawals === 0 ? state.code : `${state.code}-${withdrawals}-`;
  const code = await openRoom(rooms, plan.value, key);
  return code.ok ? accept({ code: code.value, withdrawals }) : code;
}

function withdrawalsIn({ seats }: RoomState): number {
  return (seats[0]?.withdrawals ?? 0) + (seats[1]?.withdrawals ?? 0);
}
