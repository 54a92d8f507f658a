/** Which notices a room's state calls for. Each names its occasion, so that it is sent only once. */
import { isSlow } from "../../shared/game/rules.ts";
import { opponentOf, SEATS, type Seat } from "../../shared/game/seat.ts";
import type { NoticeKind } from "../../shared/protocol/notices.ts";
import { ERASED_PLAYER } from "../../shared/room/player-id.ts";
import { isReady } from "../../shared/room/seating.ts";
import { occupantOf, type RoomState } from "../../shared/room/state.ts";
import { DAY_MS } from "../rooms/log/retention.ts";

export interface DueNotice {
  kind: NoticeKind;
  player: string;
  /** The seat that the player has, or is offered. */
  seat: Seat;
  /** It differs between two occasions of one kind. */
  mark: number;
}

export function dueNotices(room: RoomState, now: number): DueNotice[] {
  return SEATS.flatMap((seat) => {
    const occupant = room.seats[seat];
    const player = occupant?.player ?? room.challenge;
    if (player === undefined || player === ERASED_PLAYER || occupant?.bot) return [];
    return occasionsFor(room, seat, now).map(([kind, mark]) => ({ kind, player, seat, mark }));
  });
}

/** When the awaited player of a slow game is reminded: a quarter of a turn before the end, or a day. */
export function reminderAt({ rules, clock }: RoomState): number | null {
  if (!clock || !isSlow(rules)) return null;
  return clock.deadline - Math.min(((rules.turnSeconds ?? 0) * 1000) / 4, DAY_MS);
}

/** The most pressing comes first. */
function occasionsFor(room: RoomState, seat: Seat, now: number): [NoticeKind, number][] {
  const [own, other] = [room.seats[seat], room.seats[opponentOf(seat)]];
  if (!own) return room.phase === "ended" ? [] : [["challenge", 0]];
  if (!other) return room.abortCause === "declined" ? [["declined", 0]] : [];
  if (room.phase === "ended") {
    return other.wantsRematch && !own.wantsRematch ? [["rematch", other.withdrawals]] : [];
  }
  const occasions: [NoticeKind, number][] = [];
  const isAwaited = room.phase === "placing" ? !isReady(room, seat) : room.turn === seat;
  if (isAwaited && now >= (reminderAt(room) ?? Infinity)) {
    occasions.push(["time-low", room.clock?.deadline ?? 0]);
  }
  if (room.host === seat && !other.bot && own.shots.length === 0) {
    occasions.push(["joined", room.unseated.length]);
  }
  // A live clock would run out before a notice could help.
  if (isAwaited && (isSlow(room.rules) || (!room.clock && !other.bot))) {
    occasions.push(["your-turn", turnMarkOf(room, seat)]);
  }
  return occasions;
}

/** A run of shots by one player is one turn. */
function turnMarkOf(room: RoomState, seat: Seat): number {
  return room.phase === "placing" ? -1 : occupantOf(room, opponentOf(seat)).shots.length;
}
