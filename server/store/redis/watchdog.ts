/** Bounds the wait for each answer of Redis, and remembers when it last failed to give one. */
import type { Logger } from "pino";
import { Clock } from "../../ops/clock.ts";
import { DamagedKeyError, StoreError } from "../store.ts";

/** Two seconds, counted in steps, so that a stall of the node itself uses up only one. */
const STEP_MS = 500;
const STEPS = 4;
/** One bad room, or one dead shard among working ones, must not fill the log. */
const REPORT_EVERY_MS = 10_000;

export class RedisWatchdog {
  readonly #clock = new Clock();
  /** It starts as now: just before this node started, there may have been no node to play through. */
  lastOutageAt = this.#clock.now();
  readonly #logger: Logger;
  #reportedAt = 0;
  #reportedOutage = false;

  constructor(logger: Logger) {
    this.#logger = logger;
  }

  /** ioredis's own time-out does not cover a Cluster's redirections and retries. */
  call<T>(command: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const fail = (error: Error): void => {
        clearInterval(timer);
        reject(this.failure(error));
      };
      let isAnswered = false;
      let steps = 0;
      const timer = setInterval(() => {
        if (++steps !== STEPS) return;
        // A busy node's timers run before it reads its sockets, where the answer may long have been.
        setImmediate(() => isAnswered || fail(new Error("No answer in time.")));
      }, STEP_MS);
      command.then((value) => {
        isAnswered = true;
        clearInterval(timer);
        if (this.#reportedOutage) this.#logger.info("Redis answers again.");
        this.#reportedOutage = false;
        resolve(value);
      }, fail);
    });
  }

  /** Only the message goes on: ioredis's error holds the arguments, and so hidden fleets. */
  failure({ message }: Error): StoreError {
    if (message.includes("WRONGTYPE")) return new DamagedKeyError();
    this.markOutage(message);
    return new StoreError(message);
  }

  markOutage(cause: string): void {
    this.lastOutageAt = this.#clock.now();
    if (this.lastOutageAt - this.#reportedAt < REPORT_EVERY_MS) return;
    this.#reportedAt = this.lastOutageAt;
    this.#reportedOutage = true;
    this.#logger.warn({ cause }, "Redis is away. Commands get `unavailable` until it is back.");
  }
}
