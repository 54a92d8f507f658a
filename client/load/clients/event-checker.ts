/** Checks that one client gets each event of an expected game once, in order and as expected. */
import { bySeat, type Seat } from "../../../shared/game/seat.ts";
import { sinceOf, type CatchUp, type Since } from "../../../shared/protocol/catch-up.ts";
import { isShotFact } from "../../../shared/room/facts.ts";
import { shotsBetween } from "../../../shared/room/packed-shot.ts";
import { occupantOf } from "../../../shared/room/state.ts";
import type { Recorder } from "../recorder.ts";
import { fieldOf, isExpectedEvent, isExpectedView } from "./checks.ts";
import { EventOrder } from "./event-order.ts";
import type { ExpectedGame } from "./expected-game.ts";
import type { Checker } from "./simulated-client.ts";

export class EventChecker implements Checker {
  readonly #expected: ExpectedGame;
  readonly #seat: Seat | null;
  readonly #recorder: Recorder;
  readonly #order: EventOrder;

  constructor(expected: ExpectedGame, seat: Seat | null, recorder: Recorder) {
    this.#expected = expected;
    this.#seat = seat;
    this.#recorder = recorder;
    this.#order = new EventOrder(recorder);
  }

  get isCurrent(): boolean {
    return this.#order.seq === this.#expected.facts.length;
  }

  get since(): Since | undefined {
    const { seq } = this.#order;
    if (seq === null) return undefined;
    const { state } = this.#expected;
    return sinceOf(
      seq,
      bySeat((seat) => shotsBetween(occupantOf(state, seat).shots, 1, seq)),
    );
  }

  event(name: string, event: Record<string, unknown>): void {
    const { seq } = event;
    const fact = typeof seq === "number" ? this.#expected.facts[seq - 1] : undefined;
    if (typeof seq !== "number" || !fact) {
      this.#recorder.error("wrong-event");
    } else if (this.#order.takeEvent(seq)) {
      if (!isExpectedEvent(this.#expected, this.#seat, fact, name, event)) {
        this.#recorder.error("wrong-event");
      }
      this.#recordLatency(seq);
    }
  }

  view({ view, since = 0 }: CatchUp, mayBeAhead: boolean): void {
    const seq = fieldOf(view, "seq");
    if (typeof seq !== "number" || !this.#expected.facts[seq - 1]) {
      this.#recorder.error("wrong-view");
      return;
    }
    const leavesOutUnseen = since > (this.#order.seq ?? 0);
    const before = this.#order.takeView(seq, mayBeAhead);
    const isExpected = isExpectedView(this.#expected, this.#seat, { since, seq }, view);
    if (seq < before || leavesOutUnseen || !isExpected) this.#recorder.error("wrong-view");
    for (let missed = before + 1; mayBeAhead && missed <= seq; missed++)
      this.#recordLatency(missed);
  }

  recordMissingShots(): void {
    const { length } = this.#expected.facts;
    for (let seq = (this.#order.seq ?? length) + 1; seq <= length; seq++) this.#recordLatency(seq);
  }

  #recordLatency(seq: number): void {
    const fact = this.#expected.facts[seq - 1];
    if (!fact || !isShotFact(fact) || fact.seat === this.#seat) return;
    const receiver = this.#seat === null ? "spectator" : "opponent";
    this.#recorder.recordLatency(receiver, this.#expected.dueAt[seq - 1] ?? null);
  }
}
