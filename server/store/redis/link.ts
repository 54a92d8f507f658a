/** Bounds the wait for each answer of Redis, and remembers when it last failed to give one. */
import type { Logger } from "pino";
import { DamagedKeyError, StoreError } from "../store.ts";

const TIMEOUT_MS = 2000;
/** One bad room, or one dead shard among sound ones, must not fill the log. */
const REPORT_EVERY_MS = 10_000;

export class Link {
  /** Just before this node started, there may have been none through which to play. */
  lastAwayAt = Date.now();
  readonly #logger: Logger;
  #reportedAt = 0;
  #reportedAway = false;

  constructor(logger: Logger) {
    this.#logger = logger;
  }

  /** ioredis's own time-out does not cover a Cluster's redirections and retries. */
  call<T>(command: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const fail = (error: Error): void => {
        clearTimeout(timer);
        reject(this.failure(error));
      };
      let isAnswered = false;
      // A busy node's timers run before it reads its sockets, where the answer may long have been.
      const timer = setTimeout(() => {
        setImmediate(() => isAnswered || fail(new Error("No answer in time.")));
      }, TIMEOUT_MS);
      command.then((value) => {
        isAnswered = true;
        clearTimeout(timer);
        if (this.#reportedAway) this.#logger.info("Redis answers again.");
        this.#reportedAway = false;
        resolve(value);
      }, fail);
    });
  }

  /** Only the message goes on: ioredis's error holds the arguments, and so hidden fleets. */
  failure({ message }: Error): StoreError {
    if (message.includes("WRONGTYPE")) return new DamagedKeyError();
    this.markAway(message);
    return new StoreError(message);
  }

  markAway(cause: string): void {
    this.lastAwayAt = Date.now();
    if (this.lastAwayAt - this.#reportedAt < REPORT_EVERY_MS) return;
    this.#reportedAt = this.lastAwayAt;
    this.#reportedAway = true;
    this.#logger.warn({ cause }, "Redis is away. Commands get `unavailable` until it is back.");
  }
}
