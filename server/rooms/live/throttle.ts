/** Acts soon after each request, and at most once a second. */

const MIN_INTERVAL_MS = 1000;

export class Throttle {
  readonly #act: () => void;
  #timer: NodeJS.Timeout | undefined;
  #actedAt = -Infinity;
  #stopped = false;

  constructor(act: () => void) {
    this.#act = act;
  }

  request(): void {
    if (this.#timer || this.#stopped) return;
    const run = (): void => {
      this.#timer = undefined;
      this.#actedAt = performance.now();
      this.#act();
    };
    // Timers may fire a little early, and a client must not see two within one second.
    const waitMs = this.#actedAt + MIN_INTERVAL_MS + 20 - performance.now();
    this.#timer = setTimeout(run, Math.max(waitMs, 0));
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#timer);
  }
}
