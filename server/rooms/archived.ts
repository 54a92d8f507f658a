/** Answers from the archive for a room whose log has expired, so that its link goes on working. */
import { accept, refuse, type Result } from "../../shared/core/result.ts";
import { readRoomCode } from "../../shared/protocol/room-code.ts";
import type { View } from "../../shared/protocol/view.ts";
import { roomClosed } from "../../shared/room/closing.ts";
import { viewOf, type Viewer } from "../../shared/room/disclose.ts";
import type { RoomState } from "../../shared/room/state.ts";
import type { Steps } from "../limits/work-queue.ts";
import type { Respond } from "./access.ts";
import { censorSeats } from "./live/censor.ts";
import type { Rooms } from "./live/rooms.ts";
import { logsOf, readLog } from "./log/read-log.ts";
import type { Principal } from "./principal.ts";

const NOBODY_PRESENT = { online: [false, false] as [boolean, boolean], spectators: 0 };

/** Gives `live`, unless it found no such room and the archive has one. */
export async function orArchived<T>(
  rooms: Rooms,
  { limiter }: Principal,
  { room: typedCode, live }: { room: string; live: Promise<Result<T>> },
  read: (code: string, entries: string[]) => Steps<Result<T>>,
): Promise<Result<T>> {
  const [result, code] = [await live, readRoomCode(typedCode)];
  if (result.ok || result.error.code !== "no-such-room" || code === null) return result;
  const entries = await rooms.context.registry?.findLog(code);
  return entries ? rooms.context.work.run(limiter, read(code, entries)) : result;
}

/** `viewerIn` decides as whom the principal sees the game, if at all. */
export function archivedView(
  { context }: Rooms,
  viewerIn: (state: RoomState) => Result<Viewer>,
  respond?: Respond<View>,
): (code: string, entries: string[]) => Steps<Result<View>> {
  return function* (code, entries) {
    const state = (yield* readLog(logsOf(entries), code))?.state;
    if (!state) return refuse("no-such-room");
    const viewer = state.isClosed ? roomClosed() : viewerIn(state);
    if (!viewer.ok) return viewer;
    const whole = viewOf(state, viewer.value, Date.now(), NOBODY_PRESENT);
    const view = { ...censorSeats(context.safeguards, state, whole), archived: true };
    respond?.(view);
    return accept(view);
  };
}
