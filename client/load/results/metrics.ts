/** Adds up the samples of all workers, in memory that does not grow with the number of shots. */
import { epochMs, mergeIntervals, type Interval } from "../outages.ts";
import type { Sample } from "../recorder.ts";
import { rounded, Tally, type Latency } from "./tally.ts";

export const RAMP_UP = "ramp-up";

export interface Second {
  /** When this interval ended, in seconds from the start of the measured period. */
  second: number;
  stage: string;
  shots: number;
  shotsPerSecond: number;
  latencyMs: Latency;
  spectatorLatencyMs: Latency;
  /** The longest wait to connect, create or join that ended in this interval. */
  longestJoinMs: number | null;
  rooms: number;
  connections: number;
  errors: number;
  lostEvents: number;
  reconnects: number;
  testerBusy: number;
  testerCollected: boolean;
}

export interface StageTallies {
  whole: Tally;
  byKind: Map<string, Tally>;
}

export class Metrics {
  readonly startedAt = epochMs();
  /** Null until the ramp-up is over. */
  measuredFrom: number | null = null;
  readonly total = new Tally();
  readonly byKind = new Map<string, Tally>();
  readonly byStage = new Map<string, StageTallies>();
  /** Its seconds count from the start of the ramp-up. */
  readonly rampUp: Second[] = [];
  readonly timeline: Second[] = [];
  outages: Interval[] = [];
  online = 0;
  playing = 0;
  awaited = Infinity;
  #recent = new Tally();
  #busiest = 0;
  #collected = false;

  add(samples: Sample[], stage: string): void {
    const ofStage = entryOf(this.byStage, stage, () => ({ whole: new Tally(), byKind: new Map() }));
    for (const [kind, counts] of samples.flatMap(({ byKind }) => Object.entries(byKind))) {
      const tallyIn = (byKind: Map<string, Tally>): Tally =>
        entryOf(byKind, kind, () => new Tally());
      for (const tally of [this.total, tallyIn(this.byKind)]) tally.add(counts, stage !== RAMP_UP);
      for (const tally of [ofStage.whole, tallyIn(ofStage.byKind), this.#recent]) tally.add(counts);
    }
    this.outages = mergeIntervals([...this.outages, ...samples.flatMap(({ outages }) => outages)]);
    for (const name of ["online", "playing", "awaited"] as const) {
      this[name] = samples.reduce((sum, sample) => sum + sample[name], 0);
    }
    this.#busiest = Math.max(...samples.map(({ busy }) => busy));
    this.#collected ||= samples.some(({ collected }) => collected);
  }

  /** Makes a point of the timeline out of all that was added since the last. */
  endSecond(second: number, stage: string): void {
    const [recent, line] = [this.#recent, stage === RAMP_UP ? this.rampUp : this.timeline];
    const { shots, lostEvents, reconnects } = recent.totals;
    const length = Math.max(second - (line.at(-1)?.second ?? 0), 0.001);
    const waits = (["connect", "create", "join"] as const).flatMap(
      (timing) => recent.latency(timing).max ?? [],
    );
    line.push({
      ...{ second: rounded(second), stage, shots, shotsPerSecond: rounded(shots / length) },
      latencyMs: recent.latency("opponent"),
      spectatorLatencyMs: recent.latency("spectator"),
      longestJoinMs: waits.length > 0 ? Math.max(...waits) : null,
      ...{ rooms: this.playing, connections: this.online },
      ...{ errors: recent.errorCount, lostEvents, reconnects, testerBusy: rounded(this.#busiest) },
      testerCollected: this.#collected,
    });
    this.#collected = false;
    this.#recent = new Tally();
  }
}

function entryOf<Value>(map: Map<string, Value>, key: string, make: () => NoInfer<Value>): Value {
  const value = map.get(key) ?? make();
  map.set(key, value);
  return value;
}
