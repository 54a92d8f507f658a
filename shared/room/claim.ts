/** Ending a game whose next move is owed by a player who has left. */
import { accept, refuse, type Result } from "../core/result.ts";
import { isSlow } from "../game/rules.ts";
import { opponentOf, type Seat } from "../game/seat.ts";
import { forfeitIn } from "./clock.ts";
import type { Fact } from "./facts.ts";
import { isReady, isWaitingForBoth } from "./seating.ts";
import { seatOf, type RoomState } from "./state.ts";
import { wrongPhase } from "./wrong-phase.ts";

/** What a node knows of a claimant's opponent, which is not in the log. */
export interface Absence {
  /** Since when the opponent has been offline, not counting outages; null while they are online. */
  since: number | null;
  /** How long they must have been both offline and awaited. */
  limitMs: number;
}

/** From when `seat` may claim, if nothing changes; null if the opponent is present or owes no move. */
export function claimableAt(
  room: RoomState,
  seat: Seat,
  { since, limitMs }: Absence,
): number | null {
  const other = opponentOf(seat);
  const opponent = room.seats[other];
  if (since === null || !room.seats[seat] || !opponent || opponent.bot) return null;
  if (isSlow(room.rules)) return null;
  const isAwaited =
    room.phase === "placing"
      ? !isReady(room, other) || isWaitingForBoth(room)
      : room.turn === other;
  return isAwaited ? Math.max(since, opponent.awaitedSince) + limitMs : null;
}

export function decideClaim(
  room: RoomState,
  player: string,
  absenceFor: (claimant: Seat) => Absence,
  now: number,
): Result<Fact[]> {
  const seat = seatOf(room, player);
  if (seat === null) return refuse("not-seated");
  if (room.phase === "ended") return wrongPhase("ended");
  if (isSlow(room.rules)) {
    return refuse("not-allowed", "A slow game ends by its clock alone.", { cause: "slow-game" });
  }
  const allowedAt = claimableAt(room, seat, absenceFor(seat));
  if (allowedAt === null) {
    const message = "A game can be claimed only while it waits for an opponent who is offline.";
    return refuse("not-allowed", message, { cause: "nothing-to-claim" });
  }
  if (now < allowedAt) {
    const retryAfterMs = Math.ceil(allowedAt - now);
    const message = `Your opponent has ${Math.ceil(retryAfterMs / 1000)} s more to come back.`;
    return refuse("not-allowed", message, { cause: "too-early", retryAfterMs });
  }
  if (room.phase === "placing") {
    const forfeit = forfeitIn(room, opponentOf(seat));
    return accept([
      { type: "ended", winner: null, reason: "aborted", isClaimed: true, ...forfeit },
    ]);
  }
  const winner = room.rules.turnSeconds === null ? null : seat;
  return accept([{ type: "ended", winner, reason: "abandoned", isClaimed: true }]);
}
