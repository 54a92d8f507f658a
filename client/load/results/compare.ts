/** Compares a test with an earlier one's JSON, of this release or any before. */
import { z } from "zod";
import { readJsonFile } from "../json-file.ts";
import type { Summary } from "./summary.ts";
import { rounded } from "./tally.ts";

export interface Comparison {
  /** Of the earlier run. Null if it does not say. */
  date: string | null;
  maxRegression: number | null;
  figures: {
    title: string;
    before: number;
    now: number | null;
    worsePercent: number | null;
    held: boolean;
  }[];
}

/** Enough for the timeline of three days. */
const MAX_FILE_BYTES = 128 * 2 ** 20;
/** Two runs on one idle machine differ by this much. */
const NOISE_MS = 1;
const WORKLOAD = [
  "rooms",
  "spectators",
  "thinkMs",
  "preset",
  "transport",
  "drop",
  "scenario",
] as const;

const ms = z.number().min(0).nullable();
const latency = z.object({ p50: ms, p95: ms, p99: ms });
const EARLIER = z.looseObject({
  date: z.string().max(40).optional(),
  shotsPerSecond: z.number().min(0),
  ...{ latencyMs: latency, spectatorLatencyMs: latency, replyLatencyMs: latency },
  ...{ joinLatencyMs: latency.optional(), reconnectLatencyMs: latency.optional() },
});

export type Earlier = z.output<typeof EARLIER>;

const FIGURES: [title: string, valueOf: (run: Earlier) => number | null | undefined][] = [
  ["Shots a second", (run) => run.shotsPerSecond],
  ["p50 latency in ms", (run) => run.latencyMs.p50],
  ["p95 latency in ms", (run) => run.latencyMs.p95],
  ["p99 latency in ms", (run) => run.latencyMs.p99],
  ["Spectators' p99 in ms", (run) => run.spectatorLatencyMs.p99],
  ["Replies' p99 in ms", (run) => run.replyLatencyMs.p99],
  ["p99 to join in ms", (run) => run.joinLatencyMs?.p99],
  ["p99 to reconnect in ms", (run) => run.reconnectLatencyMs?.p99],
];

export function readEarlier(path: string): Promise<Earlier> {
  return readJsonFile(path, { maxBytes: MAX_FILE_BYTES, parse: JSON.parse, schema: EARLIER });
}

/** With `maxRegression`, in per cent, a figure that is worse by more is a failure. */
export function compare(summary: Summary, earlier: Earlier, maxRegression?: number): Summary {
  const figures = FIGURES.flatMap(([title, valueOf]) => {
    const [before = null, now = null] = [valueOf(earlier), valueOf({ ...summary })];
    if (before === null) return [];
    const isLatency = title.endsWith("ms");
    const worseBy = now === null ? Infinity : isLatency ? now - before : before - now;
    const allowed = Math.max(
      (before * (maxRegression ?? Infinity)) / 100 || 0,
      isLatency ? NOISE_MS : 0,
    );
    const worsePercent = now === null || before === 0 ? null : rounded((100 * worseBy) / before);
    return {
      title,
      before,
      now,
      worsePercent,
      held: maxRegression === undefined || worseBy <= allowed,
    };
  });
  const regressions = figures
    .filter(({ held }) => !held)
    .map(
      ({ title, before, now }) =>
        `${title}: ${now ?? "not measured"} against ${before} before, beyond --max-regression ${maxRegression ?? 0}.`,
    );
  const differing = WORKLOAD.filter(
    (field) => JSON.stringify(summary[field] ?? null) !== JSON.stringify(earlier[field] ?? null),
  );
  const message = `The earlier run had another workload (${differing.join(", ")}).`;
  return {
    ...summary,
    comparison: { date: earlier.date ?? null, maxRegression: maxRegression ?? null, figures },
    warnings: [
      ...summary.warnings,
      ...(differing.length > 0 ? [{ code: "other-workload", message }] : []),
    ],
    failures: [...summary.failures, ...regressions],
  };
}
