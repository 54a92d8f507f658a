/** Counts the events of one game that one client lost, got twice or got out of order. */
import type { Recorder } from "../recorder.ts";

export class EventOrder {
  /** Null until the first view. */
  seq: number | null = null;
  readonly #recorder: Recorder;
  #skipped: Set<number> | null = null;

  constructor(recorder: Recorder) {
    this.#recorder = recorder;
  }

  /** False for an event that is not worth checking further. */
  takeEvent(seq: number): boolean {
    if (this.seq === null) {
      this.#recorder.error("reordered-event");
      return false;
    }
    if (seq > this.seq) {
      this.#skipTo(this.seq, seq - 1);
      this.seq = seq;
      return true;
    }
    const isLate = this.#skipped?.delete(seq) ?? false;
    if (isLate) this.#recorder.counts.lostEvents--;
    this.#recorder.error(isLate ? "reordered-event" : "doubled-event");
    return isLate;
  }

  /** Gives the `seq` that the client had before. */
  takeView(seq: number, mayBeAhead: boolean): number {
    const before = this.seq ?? seq;
    if (!mayBeAhead) this.#skipTo(before, seq);
    this.seq = seq;
    return before;
  }

  #skipTo(from: number, to: number): void {
    for (let seq = from + 1; seq <= to; seq++) {
      (this.#skipped ??= new Set()).add(seq);
      this.#recorder.counts.lostEvents++;
    }
  }
}
