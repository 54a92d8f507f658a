/** Records one process's counts and latencies between two samples. */

export const RECEIVERS = ["opponent", "spectator", "reply"] as const;
export type Receiver = (typeof RECEIVERS)[number];

/** Plain data, so that it can pass between processes. */
export interface Counts {
  shots: number;
  games: number;
  /** Negative when an event that an earlier sample counted as lost has arrived late. */
  lostEvents: number;
  overdueShots: number;
  reconnects: number;
  longestReconnectMs: number;
  errors: Record<string, number>;
  /** Failures that were retried, by cause. */
  retries: Record<string, number>;
  latenciesMs: Record<Receiver, number[]>;
}

export interface Sample extends Counts {
  online: number;
  playing: number;
  /** The share of the time in which the process had work to do. */
  busy: number;
}

export class Recorder {
  counts = noCounts();
  online = 0;
  /** Rooms whose first game has begun. */
  playing = 0;
  isMeasuring = false;

  error(kind: string): void {
    this.counts.errors[kind] = (this.counts.errors[kind] ?? 0) + 1;
  }

  retry(cause: string): void {
    this.counts.retries[cause] = (this.counts.retries[cause] ?? 0) + 1;
  }

  /** `dueAt` is null for what is not measured. */
  recordLatency(receiver: Receiver, dueAt: number | null): void {
    if (dueAt !== null) this.counts.latenciesMs[receiver].push(performance.now() - dueAt);
  }

  take(): Counts {
    const { counts } = this;
    this.counts = noCounts();
    return counts;
  }
}

function noCounts(): Counts {
  return {
    ...{ shots: 0, games: 0, lostEvents: 0, overdueShots: 0, reconnects: 0, longestReconnectMs: 0 },
    errors: {},
    retries: {},
    latenciesMs: { opponent: [], spectator: [], reply: [] },
  };
}
