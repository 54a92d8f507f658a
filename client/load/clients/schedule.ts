/** When a room's shots are due. The times are fixed, so a late shot does not move the later ones. */

export class Schedule {
  readonly #intervalMs: number;
  #nextAt: number;

  /** `phase`, from 0 to 1, keeps the rooms from firing together. An interval of 0 is flat out. */
  constructor(intervalMs: number, phase: number) {
    this.#intervalMs = intervalMs;
    this.#nextAt = performance.now() + phase * intervalMs;
  }

  get waitMs(): number {
    return this.#nextAt - performance.now();
  }

  /** When the shot that is about to be fired was due. */
  take(): number {
    // A timer can end a fraction of a millisecond early.
    const dueAt = Math.min(this.#nextAt, performance.now());
    this.#nextAt += this.#intervalMs;
    return dueAt;
  }

  /** Flat out, a shot is due as soon as the one before it is answered. */
  answered(): void {
    if (this.#intervalMs === 0) this.#nextAt = performance.now();
  }

  /** Removes the shots that are already due, and gives their times. */
  takeOverdue(): number[] {
    const times: number[] = [];
    if (this.#intervalMs === 0) this.answered();
    else while (this.waitMs < 0) times.push(this.take());
    return times;
  }
}
