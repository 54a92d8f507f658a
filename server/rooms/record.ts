/** An ended game's record, which is its log as a spectator saw it. */
import type { GameRecord, RoomEvent } from "../../shared/protocol/events.ts";
import { accept, refuse, type Result } from "../../shared/core/result.ts";
import { eventOf } from "../../shared/room/disclose.ts";
import type { RoomState } from "../../shared/room/state.ts";
import type { Logs } from "../store/store.ts";
import { replay } from "./log/room-log.ts";

/** Of the record, which need not change when the stored form does. */
const RECORD_FORMAT = 1;

/** Null for a game that has not ended, of which no record is given. */
export async function readEndedLog(logs: Logs, state: RoomState): Promise<string[] | null> {
  return state.phase === "ended" ? logs.read(state.code, 0) : null;
}

export function recordOf(room: string, log: string[] | null): Result<GameRecord> {
  const events: RoomEvent[] = [];
  const ledger = replay(room, log ?? [], (state, fact, at) => {
    events.push(eventOf(state, fact, at, null));
  });
  if (ledger?.state.phase !== "ended") return refuse("wrong-phase", "The game is not over yet.");
  return accept({ format: RECORD_FORMAT, room, rules: ledger.state.rules, events });
}
