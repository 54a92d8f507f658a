/** An ended game's record, which is its log as a spectator saw it. */
import { accept, refuse, type Refused, type Result } from "../../shared/core/result.ts";
import type { GameRecord } from "../../shared/protocol/events.ts";
import { roomClosed } from "../../shared/room/closing.ts";
import { RECORD_FORMAT, type Disclosure } from "../../shared/room/disclose.ts";
import { ERASED_PLAYER } from "../../shared/room/player-id.ts";
import type { RoomState } from "../../shared/room/state.ts";
import { wrongPhase } from "../../shared/room/wrong-phase.ts";
import { waitFor, type Steps } from "../limits/work-queue.ts";
import type { Safeguards } from "../safeguards/safeguards.ts";
import type { Logs } from "../store/store.ts";
import { inRoom, seatOfPrincipal, type Respond } from "./access.ts";
import { orArchived } from "./archived.ts";
import { censorEvent } from "./live/censor.ts";
import { refresh } from "./live/commit.ts";
import type { Rooms } from "./live/rooms.ts";
import { handleFailure } from "./live/run-job.ts";
import { holdersOf, withHolders } from "./log/holders.ts";
import { logsOf, readLog, type LogReader } from "./log/read-log.ts";
import type { Principal } from "./principal.ts";
import { settle } from "./show.ts";

interface Reader {
  safeguards: Safeguards;
  /** Null if the state may be read. */
  check?: (state: RoomState) => Refused | null;
  respond?: Respond<GameRecord>;
}

/** For the room's players, and for anyone if it is watchable. */
export function readRecord(
  rooms: Rooms,
  principal: Principal,
  code: string,
  respond?: Respond<GameRecord>,
): Promise<Result<GameRecord>> {
  const { work, store, safeguards } = rooms.context;
  function check(state: RoomState): Refused | null {
    if (state.isClosed) return roomClosed();
    const mayRead = state.watchable || seatOfPrincipal(state, principal) !== null;
    if (!mayRead) return refuse("no-spectators");
    return state.sealed ? wrongPhase("race-not-ended") : null;
  }
  const live = settle(
    inRoom(rooms, principal, code, async (room) => {
      const state = await refresh(room);
      if (!state) return refuse("no-such-room");
      const refused = check(state) ?? (state.phase === "ended" ? null : wrongPhase("not-ended"));
      if (refused) return refused;
      // Not awaited, so that the room goes on meanwhile.
      const reading = work.run(
        principal.limiter,
        recordOfRoom(store.logs, state, { safeguards, respond }),
      );
      return accept(reading.catch((error: unknown) => handleFailure(room, error)));
    }),
  );
  return orArchived(rooms, principal, { room: code, live }, (room, entries) =>
    recordOfEntries(room, entries, { safeguards, check, respond }),
  );
}

export function recordOfEntries(
  room: string,
  entries: string[],
  reader: Reader,
): Steps<Result<GameRecord>> {
  return recordOf(logsOf(entries), room, reader);
}

/** The log may hold the name and chat of an account that was erased, or of a guest who was unseated. */
function* recordOfRoom(logs: Logs, state: RoomState, reader: Reader): Steps<Result<GameRecord>> {
  const { code, seats, unseated } = state;
  if (unseated.length === 0 && seats.every((occupant) => occupant?.player !== ERASED_PLAYER)) {
    return yield* recordOf(logs, code, reader);
  }
  const entries = yield* waitFor(logs.read(code, 0));
  return yield* recordOfEntries(code, withHolders(entries, holdersOf(state)), reader);
}

function* recordOf(
  logs: LogReader,
  room: string,
  { safeguards, check, respond }: Reader,
): Steps<Result<GameRecord>> {
  const disclosures: Disclosure[] = [];
  const state = (yield* readLog(logs, room, disclosures))?.state;
  // A failover may have taken the ending back since the room was read.
  if (state?.phase !== "ended") return wrongPhase("not-ended");
  const refused = check?.(state);
  if (refused) return refused;
  const events = disclosures.map(({ forAll }) => censorEvent(safeguards, state, forAll));
  const record: GameRecord = { format: RECORD_FORMAT, room, rules: state.rules, events };
  respond?.(record);
  return accept(record);
}
