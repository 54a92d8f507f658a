/** Records the counts and latencies of one kind of room in one process, between two samples. */
import type { Interval, OutageWatch } from "./outages.ts";

/** A shot's way to its three receivers, and the steps of getting into a game. */
export const TIMINGS = [
  ...(["opponent", "spectator", "reply"] as const),
  ...(["connect", "create", "join", "reconnect"] as const),
];
export type Timing = (typeof TIMINGS)[number];

/** Plain data, so that it can pass between processes. */
export interface Counts {
  shots: number;
  games: number;
  /** Negative when an event that an earlier sample counted as lost has arrived late. */
  lostEvents: number;
  overdueShots: number;
  reconnects: number;
  errors: Record<string, number>;
  /** Failures that were retried, by cause. */
  retries: Record<string, number>;
  latenciesMs: Record<Timing, number[]>;
}

export interface Sample {
  byKind: Record<string, Counts>;
  outages: Interval[];
  online: number;
  /** The rooms of the mix that are under way. */
  playing: number;
  /** The rooms, the crowd and the tournament that the ramp-up has yet to get going. */
  awaited: number;
  /** The share of the time in which the process had work to do. */
  busy: number;
  /** Whether the process has had a full garbage collection. */
  collected: boolean;
}

export class Recorder {
  readonly outages: OutageWatch;
  counts = noCounts();
  online = 0;
  isMeasuring = false;

  constructor(outages: OutageWatch) {
    this.outages = outages;
  }

  error(kind: string): void {
    this.counts.errors[kind] = (this.counts.errors[kind] ?? 0) + 1;
  }

  retry(cause: string): void {
    this.counts.retries[cause] = (this.counts.retries[cause] ?? 0) + 1;
  }

  /** `dueAt` is null for what is not measured. */
  recordLatency(timing: Timing, dueAt: number | null): void {
    if (dueAt !== null) this.counts.latenciesMs[timing].push(performance.now() - dueAt);
  }

  take(): Counts {
    const { counts } = this;
    this.counts = noCounts();
    return counts;
  }
}

export function byTiming<T>(make: (timing: Timing) => T): Record<Timing, T> {
  return Object.fromEntries(TIMINGS.map((timing) => [timing, make(timing)])) as Record<Timing, T>;
}

function noCounts(): Counts {
  return {
    ...{ shots: 0, games: 0, lostEvents: 0, overdueShots: 0, reconnects: 0 },
    ...{ errors: {}, retries: {}, latenciesMs: byTiming(() => []) },
  };
}
