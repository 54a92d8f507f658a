/** Calls back once the server has been waited for, and has answered nothing, for a given time. */

/** The longest delay that `setTimeout` keeps. */
const MAX_DELAY_MS = 2 ** 31 - 1;

export class GiveUpTimer {
  readonly #delayMs: number;
  readonly #giveUp: () => void;
  readonly #waits = new Set<object>();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #isClosed = false;

  constructor(delayMs: number, giveUp: () => void) {
    if (!Number.isFinite(delayMs) || delayMs < 1 || delayMs > MAX_DELAY_MS) {
      throw new RangeError(`giveUpAfterMs must be a number from 1 to ${MAX_DELAY_MS}.`);
    }
    this.#delayMs = delayMs;
    this.#giveUp = giveUp;
  }

  /** The time runs while anything, a command or the connection, waits for the server. */
  setWaiting(waiter: object, isWaiting: boolean): void {
    if (isWaiting) this.#waits.add(waiter);
    else this.#waits.delete(waiter);
    if (this.#waits.size === 0 || this.#isClosed) this.#stop();
    else this.#timer ??= setTimeout(this.#giveUp, this.#delayMs);
  }

  /** Ends one wait, and starts the time afresh for the others. */
  noteAnswer(waiter: object): void {
    this.#stop();
    this.setWaiting(waiter, false);
  }

  close(): void {
    this.#isClosed = true;
    this.#stop();
  }

  #stop(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}
