/** Adds up the samples of all workers, in memory that does not grow with the number of shots. */
import { build, type Histogram } from "hdr-histogram-js";
import { RECEIVERS, type Sample } from "./recorder.ts";

/** All null where nothing was measured. */
export type Latency = Record<"p50" | "p95" | "p99" | "max", number | null>;

export interface Second {
  /** When this interval ended, in seconds from the start of the measured period. */
  second: number;
  shots: number;
  shotsPerSecond: number;
  latencyMs: Latency;
  connections: number;
  errors: number;
  lostEvents: number;
  reconnects: number;
  testerBusy: number;
}

const SUMMED = ["shots", "games", "lostEvents", "overdueShots", "reconnects"] as const;

export class Metrics {
  readonly totals = { shots: 0, games: 0, lostEvents: 0, overdueShots: 0, reconnects: 0 };
  readonly errors = new Map<string, number>();
  readonly retries = new Map<string, number>();
  readonly latencies = { opponent: histogram(), spectator: histogram(), reply: histogram() };
  readonly timeline: Second[] = [];
  longestReconnectMs = 0;
  online = 0;
  playing = 0;
  readonly #recent = histogram();

  get errorCount(): number {
    return sum([...this.errors.values()], (count) => count);
  }

  /** `second` is the end of the time that the samples cover; null during the ramp-up. */
  add(samples: Sample[], second: number | null): void {
    const errorsBefore = this.errorCount;
    this.#recent.reset();
    for (const sample of samples) this.#addSample(sample);
    this.online = sum(samples, (sample) => sample.online);
    this.playing = sum(samples, (sample) => sample.playing);
    if (second === null) return;
    const shots = sum(samples, (sample) => sample.shots);
    const length = Math.max(second - (this.timeline.at(-1)?.second ?? 0), 0.001);
    this.timeline.push({
      second: rounded(second),
      shots,
      shotsPerSecond: rounded(shots / length),
      latencyMs: latencyOf(this.#recent),
      connections: this.online,
      errors: this.errorCount - errorsBefore,
      lostEvents: sum(samples, (sample) => sample.lostEvents),
      reconnects: sum(samples, (sample) => sample.reconnects),
      testerBusy: rounded(Math.max(...samples.map((sample) => sample.busy))),
    });
  }

  #addSample(sample: Sample): void {
    for (const name of SUMMED) this.totals[name] += sample[name];
    this.longestReconnectMs = Math.max(this.longestReconnectMs, sample.longestReconnectMs);
    for (const group of ["errors", "retries"] as const) {
      for (const [kind, count] of Object.entries(sample[group])) {
        this[group].set(kind, (this[group].get(kind) ?? 0) + count);
      }
    }
    for (const receiver of RECEIVERS) {
      for (const latencyMs of sample.latenciesMs[receiver]) {
        const microseconds = Math.round(latencyMs * 1000);
        this.latencies[receiver].recordValue(microseconds);
        if (receiver === "opponent") this.#recent.recordValue(microseconds);
      }
    }
  }
}

export function latencyOf(microseconds: Histogram): Latency {
  const at = (percentile: number): number | null =>
    microseconds.totalCount > 0
      ? rounded(microseconds.getValueAtPercentile(percentile) / 1000)
      : null;
  return { p50: at(50), p95: at(95), p99: at(99), max: at(100) };
}

export function rounded(value: number): number {
  return Math.round(value * 100) / 100;
}

function histogram(): Histogram {
  return build({ bitBucketSize: 64, numberOfSignificantValueDigits: 3 });
}

function sum<T>(items: T[], valueOf: (item: T) => number): number {
  return items.reduce((total, item) => total + valueOf(item), 0);
}
