/** Notices when the server was away: it answered nobody, or connections were lost that the test did not drop. */

/** In milliseconds since 1970, which all of the tester's processes agree on. */
export interface Interval {
  from: number;
  to: number;
  lostConnections: number;
}

const MIN_SILENCE_MS = 1000;

export function epochMs(performanceMs = performance.now()): number {
  return performance.timeOrigin + performanceMs;
}

export class OutageWatch {
  #intervals: Interval[] = [];
  #waiting = 0;
  #silentSince = 0;

  /** A client starts to wait, for a connection or for a reply. */
  beginWait(): void {
    if (this.#waiting++ === 0) this.#silentSince = performance.now();
  }

  endWait(): void {
    if (this.#waiting === 1) this.noteAnswer();
    this.#waiting--;
  }

  noteAnswer(): void {
    this.#noteSilence();
    this.#silentSince = performance.now();
  }

  /** A client that lost its connection at `lostAt` is back in its rooms, or the test is over. */
  noteLostConnection(lostAt: number): void {
    this.#intervals.push({ from: epochMs(lostAt), to: epochMs(), lostConnections: 1 });
  }

  take(): Interval[] {
    this.#noteSilence();
    return mergeIntervals(this.#intervals.splice(0));
  }

  #noteSilence(): void {
    if (this.#waiting === 0 || performance.now() - this.#silentSince < MIN_SILENCE_MS) return;
    this.#intervals.push({ from: epochMs(this.#silentSince), to: epochMs(), lostConnections: 0 });
  }
}

export function mergeIntervals(intervals: Interval[]): Interval[] {
  const merged: Interval[] = [];
  for (const interval of intervals.toSorted((a, b) => a.from - b.from)) {
    const last = merged.at(-1);
    if (!last || interval.from > last.to) {
      merged.push({ ...interval });
    } else {
      last.to = Math.max(last.to, interval.to);
      last.lostConnections += interval.lostConnections;
    }
  }
  return merged;
}
