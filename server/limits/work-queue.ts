/**
 * Runs a node's costly work a step at a time, in round-robin between addresses, and pauses often so
 * that shots pass in between. An address's own tasks run one at a time, in order.
 */
import type { Result } from "../../shared/core/result.ts";
import type { RateLimiter } from "./rate-limiter.ts";

/** A task, which yields between its steps. After yielding a promise, it waits for that. */
export type Steps<T> = Generator<Promise<unknown> | undefined, T, undefined>;

/** Whose turn a task takes, and who pays for it. */
export type Payer = Pick<RateLimiter, "address" | "admitWork" | "chargeCpuTime">;

/** After this much work the queue pauses. */
const SLICE_MS = 4;
/** A shot needs several turns of the event loop, so a long step is followed by a long pause. */
const PAUSE_PER_WORKED_MS = 1 / 4;

/** Runs a task's next step, and gives what it yields. */
type Task = () => Promise<unknown> | undefined | "done";

export class WorkQueue {
  /** By address. The first is the one that is under way. */
  readonly #tasks = new Map<object, Task[]>();
  /** The addresses that have a step to run, in the order of their turns. */
  readonly #ready = new Set<object>();
  #workedMs = 0;
  #isRunning = false;

  /**
   * In an idle queue the first step runs before this returns. A task that is refused has not begun,
   * and one that has begun is finished. No task may wait for a room's job, which may wait for it.
   */
  run<T>(payer: Payer, steps: Steps<Result<T>>): Promise<Result<T>> {
    const { address } = payer;
    const tasks = this.#tasks.get(address) ?? [];
    const refused = payer.admitWork(tasks.length);
    if (refused) return Promise.resolve(refused);
    return new Promise((resolve, reject) => {
      let hasBegun = false;
      tasks.push(() => {
        try {
          // The tasks before it may have used up the budget.
          const late = hasBegun ? null : payer.admitWork(0);
          hasBegun = true;
          const step = late
            ? ({ done: true, value: late } as const)
            : payer.chargeCpuTime(() => steps.next());
          if (!step.done) return step.value;
          resolve(step.value);
        } catch (error) {
          reject(error instanceof Error ? error : new Error(String(error)));
        }
        return "done";
      });
      this.#tasks.set(address, tasks);
      if (tasks.length === 1) this.#wake(address);
    });
  }

  #wake(address: object): void {
    this.#ready.add(address);
    if (!this.#isRunning) this.#runSlice();
  }

  #runSlice(): void {
    this.#isRunning = true;
    // An address that is added again during the loop comes round again, after the others.
    for (const address of this.#ready) {
      if (this.#workedMs >= SLICE_MS) break;
      const startedAt = performance.now();
      this.#runStep(address);
      this.#workedMs += performance.now() - startedAt;
    }
    if (this.#workedMs < SLICE_MS) {
      this.#isRunning = false;
      return;
    }
    setTimeout(() => this.#runSlice(), this.#workedMs * PAUSE_PER_WORKED_MS);
    this.#workedMs = 0;
  }

  #runStep(address: object): void {
    this.#ready.delete(address);
    const tasks = this.#tasks.get(address) ?? [];
    const outcome = tasks[0]?.();
    if (outcome === "done") tasks.shift();
    if (outcome instanceof Promise) {
      const wake = (): void => this.#wake(address);
      outcome.then(wake, wake);
    } else if (tasks.length > 0) this.#ready.add(address);
    else this.#tasks.delete(address);
  }
}

/** For work that cannot be divided. */
// eslint-disable-next-line require-yield -- a task of one step has nowhere to yield
export function* inOneStep<T>(work: () => T): Steps<T> {
  return work();
}

/** A task's `await`. Other addresses have their turns meanwhile. */
export function* waitFor<T>(promise: Promise<T>): Steps<T> {
  let outcome!: PromiseSettledResult<T>;
  yield Promise.allSettled([promise]).then(([settled]) => (outcome = settled));
  if (outcome.status === "rejected") throw outcome.reason;
  return outcome.value;
}
