/** Notices when a node has more work than time, and decides who waits, so that running games stay quick. */
import { performance } from "node:perf_hooks";
import { refuse, type Refused } from "../../shared/core/result.ts";

const SAMPLE_MS = 250;
/** Two seconds of them, so that one long pause, as for a garbage collection, is no overload. */
const SAMPLES = 8;
/** A timer is late by half a turn of the event loop, and a shot takes two or three turns. */
const OVERLOADED_LATENESS_MS = 25;
/** A loop that is never idle has a backlog, even if its turns are shorter. */
const SATURATED = { utilization: 0.99, latenessMs: 8 };
const BUSY_UTILIZATION = 0.9;
/** In one sample. So many mean that players are coming back together, as after a restart. */
const MANY_ARRIVALS = 10;
/** A node with fewer is slow for a reason that turning people away would not cure. */
const MIN_CONNECTIONS = 1000;
/** Each refusal brings a retry, so it is as long as a client's time-out allows. */
const SPECTATOR_WAIT_MS = 3000;
const SPECTATORS_A_SAMPLE = 500;
const RETRY_AFTER_MS = 2000;

export interface LoadSample {
  latenessMs: number;
  utilization: number;
  connections: number;
}

export class Overload {
  #wereLate: boolean[] = [];
  #isOverloaded = false;
  #arePlayersArriving = false;
  #arrivals = 0;
  #spectators: { since: number; answer: (refused: Refused | null) => void }[] = [];

  /** Samples the event loop until the function that it returns is called. */
  watch(connections: () => number): () => void {
    let [sampledAt, usage] = [performance.now(), performance.eventLoopUtilization()];
    const timer = setInterval(() => {
      const latenessMs = performance.now() - sampledAt - SAMPLE_MS;
      const { utilization } = performance.eventLoopUtilization(usage);
      [sampledAt, usage] = [performance.now(), performance.eventLoopUtilization()];
      this.take({ latenessMs, utilization, connections: connections() });
    }, SAMPLE_MS);
    return () => clearInterval(timer);
  }

  take({ latenessMs, utilization, connections }: LoadSample): void {
    const isSaturated = utilization >= SATURATED.utilization;
    const isLate = latenessMs > (isSaturated ? SATURATED.latenessMs : OVERLOADED_LATENESS_MS);
    this.#wereLate = [...this.#wereLate.slice(1 - SAMPLES), isLate];
    const late = this.#wereLate.filter(Boolean).length;
    const isFull = connections >= MIN_CONNECTIONS;
    // Lateness varies from one sample to the next, so an overload ends later than it begins.
    this.#isOverloaded = isFull && late > SAMPLES / (this.#isOverloaded ? 4 : 2);
    this.#arePlayersArriving =
      isFull && utilization >= BUSY_UTILIZATION && this.#arrivals >= MANY_ARRIVALS;
    this.#arrivals = 0;

    if (!this.#holdsSpectators) {
      for (const { answer } of this.#spectators.splice(0, SPECTATORS_A_SAMPLE)) answer(null);
    }
    const waitedOut = performance.now() - SPECTATOR_WAIT_MS;
    const count = this.#spectators.findLastIndex(({ since }) => since <= waitedOut) + 1;
    for (const { answer } of this.#spectators.splice(0, count)) answer(overloaded());
  }

  /** For a connection's first command that starts a game. */
  admitNewcomer(): Refused | null {
    return this.#isOverloaded ? overloaded() : null;
  }

  /** For a connection's first `join`, which is never refused: its game may be running. */
  notePlayer(): void {
    this.#arrivals++;
  }

  /** For a connection's first `watch`. Null if it need not wait. */
  admitSpectator(): Promise<Refused | null> | null {
    if (!this.#holdsSpectators) return null;
    return new Promise((answer) => this.#spectators.push({ since: performance.now(), answer }));
  }

  get #holdsSpectators(): boolean {
    return this.#isOverloaded || this.#arePlayersArriving;
  }
}

function overloaded(): Refused {
  const message = "The server is busy with the games that are under way. Try again in a moment.";
  return refuse("unavailable", message, { cause: "overloaded", retryAfterMs: RETRY_AFTER_MS });
}
