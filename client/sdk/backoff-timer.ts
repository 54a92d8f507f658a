/** Runs an action on request, with growing delays for as long as the requests keep coming. */
import { Backoff } from "./backoff.ts";

export class BackoffTimer {
  readonly #action: () => void;
  readonly #backoff: Backoff;
  readonly #longestMs: number;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #lastRunAt = -Infinity;

  constructor(action: () => void, { firstMs, longestMs }: { firstMs: number; longestMs: number }) {
    this.#action = action;
    this.#backoff = new Backoff(firstMs, longestMs);
    this.#longestMs = longestMs;
  }

  /** Requests made before the action runs count as one. A quiet `longestMs` resets the delay. */
  request(): void {
    if (this.#timer !== undefined) return;
    if (performance.now() - this.#lastRunAt > this.#longestMs) this.#backoff.reset();
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      this.#lastRunAt = performance.now();
      this.#action();
    }, this.#backoff.nextDelayMs());
  }

  cancel(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}
