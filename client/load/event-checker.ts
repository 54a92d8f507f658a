/** Checks that one client gets each event of one game once, in order and as expected. */
import type { Seat } from "../../shared/game/seat.ts";
import { isShotFact } from "../../shared/room/facts.ts";
import { isExpectedEvent, isExpectedView, fieldOf } from "./checks.ts";
import type { ExpectedGame } from "./expected-game.ts";
import type { Recorder } from "./recorder.ts";

export class EventChecker {
  readonly #expected: ExpectedGame;
  readonly #seat: Seat | null;
  readonly #recorder: Recorder;
  /** Null until the first view. */
  #seq: number | null = null;
  #skipped: Set<number> | null = null;

  constructor(expected: ExpectedGame, seat: Seat | null, recorder: Recorder) {
    this.#expected = expected;
    this.#seat = seat;
    this.#recorder = recorder;
  }

  get isCurrent(): boolean {
    return this.#seq === this.#expected.facts.length;
  }

  event(name: string, event: Record<string, unknown>): void {
    const { seq } = event;
    const fact = typeof seq === "number" ? this.#expected.facts[seq - 1] : undefined;
    if (typeof seq !== "number" || !fact) {
      this.#recorder.error("wrong-event");
      return;
    }
    if (this.#seq === null) {
      this.#recorder.error("reordered-event");
      return;
    }
    if (seq > this.#seq) {
      this.#skipTo(this.#seq, seq - 1);
      this.#seq = seq;
    } else if (this.#skipped?.delete(seq)) {
      this.#recorder.counts.lostEvents--;
      this.#recorder.error("reordered-event");
    } else {
      this.#recorder.error("doubled-event");
      return;
    }
    if (!isExpectedEvent(this.#expected, this.#seat, fact, name, event)) {
      this.#recorder.error("wrong-event");
    }
    this.#recordLatency(seq);
  }

  /**
   * With `mayBeAhead` the client was offline, so events that the view skips are not counted as
   * lost.
   */
  view(view: unknown, mayBeAhead: boolean): void {
    const seq = fieldOf(view, "seq");
    if (typeof seq !== "number" || !this.#expected.facts[seq - 1]) {
      this.#recorder.error("wrong-view");
      return;
    }
    const before = this.#seq ?? seq;
    if (seq < before || !isExpectedView(this.#expected, this.#seat, seq, view)) {
      this.#recorder.error("wrong-view");
    }
    if (mayBeAhead)
      for (let missed = before + 1; missed <= seq; missed++) this.#recordLatency(missed);
    else this.#skipTo(before, seq);
    this.#seq = seq;
  }

  /** Records the wait so far of each shot that never arrived, as a lower bound on its latency. */
  recordMissingShots(): void {
    const { length } = this.#expected.facts;
    for (let seq = (this.#seq ?? length) + 1; seq <= length; seq++) this.#recordLatency(seq);
  }

  #skipTo(from: number, to: number): void {
    for (let seq = from + 1; seq <= to; seq++) {
      (this.#skipped ??= new Set()).add(seq);
      this.#recorder.counts.lostEvents++;
    }
  }

  #recordLatency(seq: number): void {
    const fact = this.#expected.facts[seq - 1];
    if (!fact || !isShotFact(fact) || fact.seat === this.#seat) return;
    const receiver = this.#seat === null ? "spectator" : "opponent";
    this.#recorder.recordLatency(receiver, this.#expected.dueAt[seq - 1] ?? null);
  }
}
