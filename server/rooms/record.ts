/** An ended game's record, which is its log as a spectator saw it. */
import { accept, refuse, type Result } from "../../shared/core/result.ts";
import type { GameRecord } from "../../shared/protocol/events.ts";
import type { Disclosure } from "../../shared/room/disclose.ts";
import { wrongPhase } from "../../shared/room/wrong-phase.ts";
import type { Steps } from "../limits/work-queue.ts";
import type { Logs } from "../store/store.ts";
import { inRoom, seatOfPrincipal, type Respond } from "./access.ts";
import { refresh } from "./live/commit.ts";
import type { Rooms } from "./live/rooms.ts";
import { handleFailure } from "./live/run-job.ts";
import { readLog } from "./log/read-log.ts";
import type { Principal } from "./principal.ts";
import { settle } from "./show.ts";

/** The record's own version, which need not change when the stored format does. */
const RECORD_FORMAT = 1;

/** For the room's players, and for anyone if it is watchable. */
export function readRecord(
  rooms: Rooms,
  principal: Principal,
  code: string,
  respond?: Respond<GameRecord>,
): Promise<Result<GameRecord>> {
  const { work, store } = rooms.context;
  return settle(
    inRoom(rooms, principal, code, async (room) => {
      const state = await refresh(room);
      if (!state) return refuse("no-such-room");
      const mayRead = state.watchable || seatOfPrincipal(state, principal) !== null;
      if (!mayRead) return refuse("no-spectators");
      if (state.phase !== "ended") return wrongPhase("not-ended");
      // Not awaited, so that the room goes on meanwhile.
      const reading = work.run(principal.limiter, recordOf(store.logs, room.code, respond));
      return accept(reading.catch((error: unknown) => handleFailure(room, error)));
    }),
  );
}

function* recordOf(
  logs: Logs,
  room: string,
  respond?: Respond<GameRecord>,
): Steps<Result<GameRecord>> {
  const disclosures: Disclosure[] = [];
  const state = (yield* readLog(logs, room, disclosures))?.state;
  // A failover may have taken the ending back since the room was read.
  if (state?.phase !== "ended") return wrongPhase("not-ended");
  const events = disclosures.map(({ forAll }) => forAll);
  const record: GameRecord = { format: RECORD_FORMAT, room, rules: state.rules, events };
  respond?.(record);
  return accept(record);
}
