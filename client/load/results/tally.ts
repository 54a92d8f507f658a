/** The counts and latency histograms of one part of a test: all of it, a stage, a kind of room or a second. */
import { build, type Histogram } from "hdr-histogram-js";
import { byTiming, TIMINGS, type Counts, type Timing } from "../recorder.ts";

/** All null where nothing was measured. */
export type Latency = Record<"p50" | "p95" | "p99" | "max", number | null>;

/** The field of each timing in the JSON. */
export const LATENCY_FIELDS = {
  opponent: "latencyMs",
  spectator: "spectatorLatencyMs",
  reply: "replyLatencyMs",
  connect: "connectLatencyMs",
  create: "createLatencyMs",
  join: "joinLatencyMs",
  reconnect: "reconnectLatencyMs",
} as const;

export type Latencies = Record<(typeof LATENCY_FIELDS)[Timing], Latency>;

export interface Results extends Latencies {
  games: number;
  shots: number;
  overdueShots: number;
  errors: number;
  errorsByKind: Record<string, number>;
  lostEvents: number;
  reconnects: number;
}

const OF_SHOTS: ReadonlySet<Timing> = new Set(["opponent", "spectator", "reply"]);

export class Tally {
  readonly totals = { games: 0, shots: 0, overdueShots: 0, lostEvents: 0, reconnects: 0 };
  readonly errors = new Map<string, number>();
  readonly retries = new Map<string, number>();
  readonly #microseconds = byTiming((): Histogram | null => null);

  /** `withShots` is false for a ramp-up, whose shots are no part of the test's figures. */
  add(counts: Counts, withShots = true): void {
    const { totals } = this;
    totals.lostEvents += counts.lostEvents;
    totals.reconnects += counts.reconnects;
    for (const name of ["games", "shots", "overdueShots"] as const) {
      if (withShots) totals[name] += counts[name];
    }
    for (const group of ["errors", "retries"] as const) {
      for (const [kind, count] of Object.entries(counts[group])) {
        this[group].set(kind, (this[group].get(kind) ?? 0) + count);
      }
    }
    for (const timing of TIMINGS.filter((each) => withShots || !OF_SHOTS.has(each))) {
      for (const ms of counts.latenciesMs[timing]) {
        // Packed, since a scenario has one for each timing, stage and kind.
        this.#microseconds[timing] ??= build({ bitBucketSize: "packed" });
        this.#microseconds[timing].recordValue(Math.round(ms * 1000));
      }
    }
  }

  get errorCount(): number {
    return [...this.errors.values()].reduce((sum, count) => sum + count, 0);
  }

  get results(): Results {
    const latencies = TIMINGS.map((timing) => [LATENCY_FIELDS[timing], this.latency(timing)]);
    return {
      ...this.totals,
      ...{ errors: this.errorCount, errorsByKind: Object.fromEntries(this.errors) },
      ...(Object.fromEntries(latencies) as Latencies),
    };
  }

  latency(timing: Timing): Latency {
    const histogram = this.#microseconds[timing];
    const at = (percentile: number): number | null =>
      histogram && rounded(histogram.getValueAtPercentile(percentile) / 1000);
    return { p50: at(50), p95: at(95), p99: at(99), max: at(100) };
  }
}

export function rounded(value: number): number {
  return Math.round(value * 100) / 100;
}
