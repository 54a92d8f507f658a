/** The limits that a test must keep to, and whether it did. */
import type { Figures } from "./summary.ts";

export interface Verdict {
  /** What was compared, such as `p99 latency in ms`. */
  title: string;
  flag: string;
  bound: "max" | "min";
  limit: number;
  /** Null if nothing was measured, which counts as missed. */
  value: number | null;
  held: boolean;
}

interface Threshold {
  key: string;
  title: string;
  unit: "ms" | "number";
  figureOf: (figures: Figures) => number | null;
  /** The limit where none is given. */
  usual?: number;
}

const latency = <Key extends string>(
  key: Key,
  title: string,
  figureOf: Threshold["figureOf"],
): Threshold & { key: Key } => ({ key, title: `${title} in ms`, unit: "ms", figureOf });
const count = <Key extends string>(
  key: Key,
  title: string,
  figureOf: Threshold["figureOf"],
  usual?: number,
): Threshold & { key: Key } => ({ key, title, unit: "number", figureOf, usual });

/** Each key is a flag's name, and a field of a scenario's `thresholds`. */
export const THRESHOLDS = [
  latency("maxP50", "p50 latency", ({ latencyMs }) => latencyMs.p50),
  latency("maxP95", "p95 latency", ({ latencyMs }) => latencyMs.p95),
  latency("maxP99", "p99 latency", ({ latencyMs }) => latencyMs.p99),
  latency("maxSpectatorP99", "Spectators' p99", (figures) => figures.spectatorLatencyMs.p99),
  latency("maxReplyP99", "Replies' p99", (figures) => figures.replyLatencyMs.p99),
  latency("maxJoinP99", "p99 to connect, create or join", slowestJoinP99),
  latency("maxReconnectP99", "p99 to reconnect", (figures) => figures.reconnectLatencyMs.p99),
  latency("maxOutage", "Longest outage", ({ outages }) =>
    outages.reduce((longest, { durationMs }) => Math.max(longest, durationMs), 0),
  ),
  count("maxErrors", "Errors", ({ errors }) => errors, 0),
  count("maxLostEvents", "Lost events", ({ lostEvents }) => lostEvents, 0),
  count("minShotsPerSecond", "Shots a second", ({ shotsPerSecond }) => shotsPerSecond),
  count("minGames", "Games finished", ({ games }) => games, 1),
];

export type Thresholds = Partial<Record<(typeof THRESHOLDS)[number]["key"], number>>;

export function flagOf(key: string): string {
  return `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

export function slowestJoinP99(
  figures: Pick<Figures, "connectLatencyMs" | "createLatencyMs" | "joinLatencyMs">,
): number | null {
  const { connectLatencyMs, createLatencyMs, joinLatencyMs } = figures;
  const measured = [connectLatencyMs, createLatencyMs, joinLatencyMs].flatMap(
    ({ p99 }) => p99 ?? [],
  );
  return measured.length > 0 ? Math.max(...measured) : null;
}

export function judge(figures: Figures, limits: Thresholds): Verdict[] {
  return THRESHOLDS.flatMap(({ key, title, figureOf, usual }) => {
    const limit = limits[key] ?? usual;
    if (limit === undefined) return [];
    const [value, bound] = [figureOf(figures), key.startsWith("max") ? "max" : "min"] as const;
    const held = value !== null && (bound === "max" ? value <= limit : value >= limit);
    return { title, flag: flagOf(key), bound, limit, value, held };
  });
}

export function describeMiss({ title, flag, bound, limit, value }: Verdict): string {
  if (value === null) return `Nothing was measured for ${flag}.`;
  return `${title}: ${value}, ${bound === "max" ? "above" : "below"} ${flag} ${limit}.`;
}
