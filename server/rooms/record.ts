/** An ended game's record, which is its log as a spectator saw it. */
import { accept, refuse, type Result } from "../../shared/core/result.ts";
import type { GameRecord } from "../../shared/protocol/events.ts";
import type { Disclosure } from "../../shared/room/disclose.ts";
import { wrongPhase } from "../../shared/room/wrong-phase.ts";
import { inRoom, seatOfPrincipal, type Respond } from "./access.ts";
import { refresh } from "./live/commit.ts";
import type { Rooms } from "./live/rooms.ts";
import { replay } from "./log/room-log.ts";
import type { Principal } from "./principal.ts";

/** The record's own version, which need not change when the stored format does. */
const RECORD_FORMAT = 1;

/** For the room's players, and for anyone if it is watchable. */
export function readRecord(
  rooms: Rooms,
  principal: Principal,
  code: string,
  respond?: Respond<GameRecord>,
): Promise<Result<GameRecord>> {
  const { limiter } = principal;
  return inRoom(rooms, principal, code, async (room) => {
    const state = await refresh(room);
    if (!state) return refuse("no-such-room");
    const mayRead = state.watchable || seatOfPrincipal(state, principal) !== null;
    if (!mayRead) return refuse("no-spectators");
    const refused = limiter.checkCpuBudget();
    if (refused) return refused;
    if (state.phase !== "ended") return wrongPhase("not-ended");
    const entries = await rooms.context.store.logs.read(room.code, 0);
    return limiter.chargeCpuTime(() => {
      const record = recordOf(room.code, entries);
      if (record.ok) respond?.(record.value);
      return record;
    });
  });
}

function recordOf(room: string, entries: string[]): Result<GameRecord> {
  const disclosures: Disclosure[] = [];
  const state = replay(room, entries, disclosures)?.state;
  // A failover may have taken the ending back since the room was read.
  if (state?.phase !== "ended") return wrongPhase("not-ended");
  const events = disclosures.map(({ forAll }) => forAll);
  return accept({ format: RECORD_FORMAT, room, rules: state.rules, events });
}
