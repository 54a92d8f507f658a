/** Rooms as a background job uses them: with no principal, and with a failure as an exception. */
import { accept, type Result } from "../../shared/core/result.ts";
import type { RoomState } from "../../shared/room/state.ts";
import { UNLIMITED } from "../limits/rate-limiter.ts";
import type { Payer, Steps } from "../limits/work-queue.ts";
import { StoreError } from "../store/store.ts";
import type { LiveRoom } from "./live/live-room.ts";
import type { Rooms } from "./live/rooms.ts";
import { logsOf, readLog } from "./log/read-log.ts";

/** A log that is damaged, or needs a newer node, is `"unreadable"`: trying again at once is no use. */
export async function inBackgroundRoom<T>(
  rooms: Rooms,
  code: string,
  job: (room: LiveRoom) => Promise<Result<T>>,
): Promise<T | "unreadable"> {
  const result = await rooms.run(code, job);
  if (result.ok) return result.value;
  if (rooms.isUnreadable(code)) return "unreadable";
  throw new StoreError(result.error.message);
}

/** Work that takes the address's turns in the work queue, and is never refused. */
export function backgroundPayer({ address }: Pick<Payer, "address">): Payer {
  return { ...UNLIMITED, address };
}

/** The state of a log that is in hand, made in the work queue. Null for an empty one. */
export async function replayEntries(
  rooms: Rooms,
  code: string,
  entries: string[],
  payer: Pick<Payer, "address"> = UNLIMITED,
): Promise<RoomState | null> {
  function* replay(): Steps<Result<RoomState | null>> {
    return accept((yield* readLog(logsOf(entries), code))?.state ?? null);
  }
  const replayed = await rooms.context.work.run(backgroundPayer(payer), replay());
  return replayed.ok ? replayed.value : null;
}
