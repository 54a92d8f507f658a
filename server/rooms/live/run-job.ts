/** Runs a job alone in a room, and then brings the room's timer, listing and presence up to date. */
import { accept, refuse, type Refused, type Result } from "../../../shared/core/result.ts";
import { computerToMove } from "../../../shared/room/computer.ts";
import { UNLIMITED } from "../../limits/rate-limiter.ts";
import { inOneStep } from "../../limits/work-queue.ts";
import { OutageError } from "../../ops/outage-error.ts";
import { DamagedKeyError } from "../../store/store.ts";
import { LoadRefusedError, NewerFormatError, UnreadableLogError } from "../log/errors.ts";
import type { LiveRoom } from "./live-room.ts";
import { nextActionAt, runDueAction } from "./scheduled-actions.ts";

/** After a failure, a scheduled action that is due waits this long before it is tried again. */
const RETRY_MS = 1000;
/** A longer delay makes `setTimeout` fire at once. An action that is not due sets the timer again. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/** Whatever the job throws is answered `unavailable`. */
export function runJob<T>(room: LiveRoom, job: () => Promise<Result<T>>): Promise<Result<T>> {
  return room.jobs.run(job).then(
    (result) => {
      setTimer(room, 0);
      room.listing.update(room.replica.log, room.presence);
      room.announceChangedClaims();
      return result;
    },
    (error: unknown) => {
      setTimer(room, RETRY_MS);
      return handleFailure(room, error);
    },
  );
}

/** For a job that nobody awaits. */
export function runInBackground(room: LiveRoom, job: () => Promise<unknown>): void {
  if (!room.isClosed) void runJob(room, async () => accept(await job()));
}

function setTimer(room: LiveRoom, minDelayMs: number): void {
  clearTimeout(room.timer);
  const dueAt = nextActionAt(room);
  if (dueAt === null || room.isClosed) return;
  const delayMs = Math.max(dueAt - room.now(), minDelayMs);
  room.timer = setTimeout(act, Math.min(delayMs, MAX_TIMER_MS), room);
}

/** The computer's move takes its turn in the work queue. It has a budget of its own, and is never refused. */
function act(room: LiveRoom): void {
  const start = (): void => runInBackground(room, () => runDueAction(room));
  if (!room.state || !computerToMove(room.state)) {
    start();
  } else if (!room.isMoveQueued) {
    room.isMoveQueued = true;
    // An idle room decides on the move before `start` returns, and so within the step.
    const move = inOneStep(() => {
      room.isMoveQueued = false;
      start();
      return accept(null);
    });
    void room.context.work.run({ ...UNLIMITED, address: room.address }, move);
  }
}

/** Logs what a room's work has thrown, and gives the answer to it. */
export function handleFailure(room: LiveRoom, error: unknown): Refused {
  if (error instanceof LoadRefusedError) return error.refused;
  const { logger } = room.context;
  if (error instanceof UnreadableLogError || error instanceof DamagedKeyError) {
    // A damaged room's code lets nobody in, and names the key to repair.
    const about = error instanceof NewerFormatError ? {} : { room: room.code };
    if (!room.hasLoggedUnreadable) logger.error(about, error.message);
    room.hasLoggedUnreadable = true;
    // The half-read state is gone, and no waiting job may take that for an empty log.
    room.freshness.invalidate();
  } else if (!(error instanceof OutageError)) {
    // The store and the database log their own failures.
    logger.error({ game: room.replica.log?.id, err: error }, "A command failed.");
  }
  if (!(error instanceof NewerFormatError)) return refuse("unavailable");
  room.followers.dropAll("newer-format");
  const message = "This game needs a newer server than this one. Connect again in a moment.";
  return refuse("unavailable", message, { cause: "newer-format" });
}
