/** What every kind of simulated room has in common. */
import { seededRandom, type Random } from "../../../shared/game/random.ts";
import { BattleshipError } from "../../sdk/errors.ts";
import type { Plan } from "../plan.ts";
import type { Recorder } from "../recorder.ts";
import type { ThinkMs } from "../scenario.ts";

export interface Simulation {
  /** Whether its first game has begun. */
  readonly isPlaying: boolean;
  /** Whether nothing is under way, and every client has seen all that has happened. */
  readonly isSettled: boolean;
  beginMeasuring(): void;
  /** Stops firing. */
  stop(): void;
  checkForLostEvents(): void;
  close(): void;
}

export const RETRY_MS = 1000;
const DROP_INTERVAL_MS = 10_000;
const RANDOM_RANGE = 2 ** 30;

/** One simulation's place in the test: its servers, its random numbers and its timers. */
export class Place {
  readonly plan: Plan;
  readonly index: number;
  readonly recorder: Recorder;
  isStopped = false;
  /** Games have their own generator, so that a seed gives the same games whatever the timing. */
  readonly #gameRandom: Random;
  readonly #timingRandom: Random;
  readonly #timers = new Set<NodeJS.Timeout>();
  #isClosed = false;

  constructor(plan: Plan, index: number, recorder: Recorder) {
    this.plan = plan;
    this.index = index;
    this.recorder = recorder;
    this.#gameRandom = seededRandom(index * 2 ** 32 + plan.seed);
    this.#timingRandom = seededRandom(this.nextSeed());
  }

  nextSeed(): number {
    return this.#gameRandom(RANDOM_RANGE);
  }

  fraction(): number {
    return this.#timingRandom(RANDOM_RANGE) / RANDOM_RANGE;
  }

  drawThinkMs(thinkMs: ThinkMs): number {
    if (typeof thinkMs === "number") return thinkMs;
    return thinkMs[0] + this.fraction() * (thinkMs[1] - thinkMs[0]);
  }

  /** A room's clients are spread over the nodes. */
  urlOf(position: number): string {
    const { urls } = this.plan;
    return urls[(this.index + position) % urls.length] ?? "";
  }

  /** Has the plan's share of these clients drop their connections from time to time. */
  startDropping(clients: { drop(): void }[]): void {
    const intervalMs = Math.min(DROP_INTERVAL_MS, this.plan.duration * 1000);
    for (const client of clients) {
      if (this.fraction() >= this.plan.drop) continue;
      const drop = (): void => {
        if (this.isStopped) return;
        client.drop();
        this.#after(intervalMs, drop);
      };
      this.#after(this.fraction() * intervalMs, drop);
    }
  }

  /** Never resolves once the place has closed, which stops the loops that await it. */
  sleep(durationMs: number): Promise<void> {
    return new Promise((resolve) => this.#after(durationMs, resolve));
  }

  close(): void {
    this.#isClosed = true;
    for (const timer of this.#timers) clearTimeout(timer);
  }

  #after(delayMs: number, action: () => void): void {
    if (this.#isClosed) return;
    const timer = setTimeout(() => {
      this.#timers.delete(timer);
      action();
    }, delayMs);
    this.#timers.add(timer);
  }
}

/** Counts a refusal under its code, but not a command that was cut off by the end of the test. */
export function countFailure(recorder: Recorder, error: unknown): void {
  if (!(error instanceof BattleshipError)) throw error;
  if (error.code !== "closed") recorder.error(error.code);
}
