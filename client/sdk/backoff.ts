/** Exponential backoff with jitter, by the formula that socket.io uses between its reconnections. */

/** The delays of one series of attempts. */
export class Backoff {
  readonly #firstMs: number;
  readonly #longestMs: number;
  #failures = 0;

  constructor(firstMs: number, longestMs: number) {
    this.#firstMs = firstMs;
    this.#longestMs = longestMs;
  }

  /**
   * Counts a failure, and gives the wait before the next attempt: twice the last, give or take
   * half so that clients which failed together do not return together, and at most `longestMs`.
   */
  nextDelayMs(): number {
    const delayMs = this.#firstMs * 2 ** this.#failures++ * (0.5 + Math.random());
    return Math.min(delayMs, this.#longestMs);
  }

  /** Starts again from the first delay, after a success. */
  reset(): void {
    this.#failures = 0;
  }
}
