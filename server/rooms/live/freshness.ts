/**
 * Whether this node has seen the end of a room's log since the running job arrived. If so, the job
 * needs no read of its own, and jobs that queued up together share one.
 */
import type { JobQueue } from "./job-queue.ts";

export class Freshness {
  /** When the log's end was last seen. */
  seenAt = 0;
  /** When it was last seen or looked for. */
  checkedAt = 0;
  readonly #jobs: JobQueue;
  /** The jobs up to this number had arrived before the log's end was last seen. */
  #freshThrough = 0;

  constructor(jobs: JobQueue) {
    this.#jobs = jobs;
  }

  get isFresh(): boolean {
    return this.#jobs.running <= this.#freshThrough;
  }

  /** `newestJob` is the queue's newest at the time when the call to the store was sent. */
  sawEnd(newestJob: number, now: number): void {
    this.#freshThrough = newestJob;
    this.checkedAt = this.seenAt = now;
  }

  invalidate(): void {
    this.#freshThrough = 0;
  }
}
