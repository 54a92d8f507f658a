/** How long a player's opponent counts as absent, and so when the player may claim the game. */
import { bySeat, opponentOf, type Seat } from "../../../shared/game/seat.ts";
import { claimableAt, type Absence } from "../../../shared/room/claim.ts";
import type { RoomState } from "../../../shared/room/state.ts";
import type { Attendance } from "./attendance.ts";
import type { RoomContext } from "./context.ts";

/**
 * A player who has just come back waits at least this share of the limit. A node cannot see an
 * outage of the proxy in front of it, after which the first to reconnect could otherwise claim.
 */
const SHARE_AFTER_RETURN = 1 / 6;

export function absenceFor(
  claimant: Seat,
  { isConnected, leftAt, returnedAt }: Attendance,
  { settings, store }: RoomContext,
): Absence {
  const [opponent, limitMs] = [opponentOf(claimant), settings.claimSeconds * 1000];
  if (isConnected[opponent]) return { since: null, limitMs };
  const earliestAfterReturn = returnedAt[claimant] - Math.floor(limitMs * (1 - SHARE_AFTER_RETURN));
  return { since: Math.max(leftAt[opponent], store.lastOutageAt(), earliestAfterReturn), limitMs };
}

/** By claimant, for followers. Nothing is announced about a player who still shows as online. */
export function claimTimes(
  state: RoomState,
  attendance: Attendance,
  context: RoomContext,
): [number | null, number | null] {
  return bySeat((seat) =>
    attendance.showsOnline(opponentOf(seat), context.clock.now())
      ? null
      : claimableAt(state, seat, absenceFor(seat, attendance, context)),
  );
}
