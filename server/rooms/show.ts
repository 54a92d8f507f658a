/** Gives a principal a view. A long game's waits for its turn, without holding up the room. */
import { accept, refuse, type Result } from "../../shared/core/result.ts";
import type { View } from "../../shared/protocol/view.ts";
import { roomClosed } from "../../shared/room/closing.ts";
import type { RoomState } from "../../shared/room/state.ts";
import { inOneStep } from "../limits/work-queue.ts";
import type { Follower } from "./live/followers.ts";
import type { LiveRoom } from "./live/live-room.ts";
import { handleFailure } from "./live/run-job.ts";
import type { Principal } from "./principal.ts";

/** A job's result that may come after the job has ended. */
export type Deferred<T> = Result<Result<T> | Promise<Result<T>>>;

/** A view with up to this many shots and lines of chat takes under a millisecond. */
const MAX_SMALL_VIEW = 400;

/**
 * Call it within a job. `give` may run later, between two changes of the room, so it must check
 * what the principal may see in the state that it is given. `connection` is null if it has left.
 */
export function show(
  room: LiveRoom,
  state: RoomState,
  { limiter, connection }: Principal,
  give: (state: RoomState, connection: Follower | null) => Result<View>,
): Deferred<View> {
  if (state.isClosed) return roomClosed();
  const { seats, chat } = state;
  const size = (seats[0]?.shots.length ?? 0) + (seats[1]?.shots.length ?? 0) + chat.length;
  if (size <= MAX_SMALL_VIEW) return accept(give(state, connection));

  const request = { connection };
  room.viewRequests.add(request);
  const steps = inOneStep(() => {
    const { state: latest, isClosed, revealGuard } = room;
    if (!latest || isClosed || revealGuard.isUndoneIn(latest)) return refuse("unavailable");
    return latest.isClosed ? roomClosed() : give(latest, request.connection);
  });
  return accept(
    room.context.work
      .run(limiter, steps)
      .catch((error: unknown) => handleFailure(room, error))
      .finally(() => room.viewRequests.delete(request)),
  );
}

export async function settle<T>(job: Promise<Deferred<T>>): Promise<Result<T>> {
  const result = await job;
  return result.ok ? result.value : result;
}
