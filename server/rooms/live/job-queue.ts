/** Runs a room's jobs one at a time, in order. */
import { StoreError } from "../../store/store.ts";

/** With the store's own time-out, this keeps every answer within five seconds. */
const MAX_WAIT_MS = 2000;
/** A store that took this long to fail has timed out, and would keep the next job waiting as long. */
const STORE_TIMEOUT_MS = 1000;

export class JobQueue {
  /** Jobs are numbered from 1 as they arrive. */
  newest = 0;
  running = 0;
  #finished = 0;
  /** The jobs up to this number were waiting when the store timed out. */
  #refusedThrough = 0;
  /** Each starts a job that waits. */
  readonly #waiting: (() => void)[] = [];

  get isIdle(): boolean {
    return this.#finished === this.newest;
  }

  /** In an idle room the job starts before this returns. */
  async run<T>(job: () => Promise<T>): Promise<T> {
    const mustWait = !this.isIdle;
    const number = ++this.newest;
    const arrivedAt = performance.now();
    if (mustWait) await new Promise<void>((start) => this.#waiting.push(start));
    const startedAt = mustWait ? performance.now() : arrivedAt;
    this.running = number;
    try {
      if (number <= this.#refusedThrough || startedAt - arrivedAt > MAX_WAIT_MS) {
        throw new StoreError("The job waited too long.");
      }
      return await job();
    } catch (error) {
      const timedOut = performance.now() - startedAt >= STORE_TIMEOUT_MS;
      if (error instanceof StoreError && timedOut) this.#refusedThrough = this.newest;
      throw error;
    } finally {
      this.#finished = number;
      this.#waiting.shift()?.();
    }
  }

  async drained(): Promise<void> {
    await this.run(() => Promise.resolve()).catch(() => undefined);
  }
}
