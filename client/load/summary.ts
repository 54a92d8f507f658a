/** The outcome of a test: its metrics, warnings about their validity, and whether it passed. */
import { latencyOf, rounded, type Metrics, type Latency, type Second } from "./metrics.ts";
import { connectionsOf, type Plan, type Thresholds } from "./plan.ts";

/** What `--json` prints. Fields may be added, and none may change. */
export interface Summary extends Pick<Plan, "urls" | "rooms" | "spectators" | "thinkMs"> {
  preset: string;
  transport: string;
  seed: number;
  workers: number;
  drop: number;
  connections: number;
  durationSeconds: number;
  interrupted: boolean;
  games: number;
  shots: number;
  shotsPerSecond: number;
  overdueShots: number;
  latencyMs: Latency;
  spectatorLatencyMs: Latency;
  replyLatencyMs: Latency;
  errors: number;
  errorsByKind: Record<string, number>;
  lostEvents: number;
  reconnects: number;
  longestReconnectMs: number;
  warnings: Warning[];
  failures: string[];
  timeline: Second[];
}

interface Warning {
  code: string;
  message: string;
}

const SATURATED = 0.9;
const SATURATED_SHARE = 0.2;

export function summarise(
  plan: Plan,
  metrics: Metrics,
  thresholds: Thresholds,
  interrupted: boolean,
): Summary {
  const { urls, rooms, spectators, thinkMs, preset, transport, seed, workers, drop } = plan;
  const { timeline, totals, latencies } = metrics;
  const durationSeconds = timeline.at(-1)?.second ?? 0;
  const summary: Summary = {
    ...{ urls, rooms, spectators, thinkMs, preset, transport, seed, workers, drop },
    ...{ connections: connectionsOf(plan), durationSeconds, interrupted, ...totals },
    shotsPerSecond: durationSeconds > 0 ? rounded(totals.shots / durationSeconds) : 0,
    latencyMs: latencyOf(latencies.opponent),
    spectatorLatencyMs: latencyOf(latencies.spectator),
    replyLatencyMs: latencyOf(latencies.reply),
    errors: metrics.errorCount,
    errorsByKind: Object.fromEntries(metrics.errors),
    longestReconnectMs: Math.round(metrics.longestReconnectMs),
    warnings: findWarnings(plan, metrics),
    failures: [],
    timeline,
  };
  return { ...summary, failures: findFailures(summary, metrics.playing, thresholds) };
}

export function findWarnings(plan: Plan, { timeline, retries, totals }: Metrics): Warning[] {
  const warnings: Warning[] = [];
  const warn = (code: string, message: string): void => void warnings.push({ code, message });
  const saturated = timeline.filter((second) => second.testerBusy >= SATURATED).length;
  if (saturated > timeline.length * SATURATED_SHARE) {
    warn(
      "tester-busy",
      `The tester itself was the bottleneck in ${saturated} of ${timeline.length} seconds, so the server may be faster than this. Give it more --workers or more cores.`,
    );
  }
  const { "rate-limited": limited, unavailable, ...others } = Object.fromEntries(retries);
  if (limited) {
    const remedy = plan.loadToken ? "Check that --load-token is the server's" : "Pass --load-token";
    warn("rate-limited", `The server is rate-limiting the test (${limited} times). ${remedy}.`);
  }
  if (unavailable) {
    warn("unavailable", `The server answered "unavailable" ${unavailable} times.`);
  }
  const refusals = Object.entries(others).map(([cause, count]) => `${cause}: ${count}`);
  if (refusals.length > 0) {
    warn(
      "cannot-connect",
      `Some attempts to connect failed (${refusals.join(", ")}). The server was away or full, or open files or ports ran out.`,
    );
  }
  if (totals.overdueShots > Math.max(plan.rooms, totals.shots / 100)) {
    warn("behind-schedule", `${totals.overdueShots} shots were due and not yet fired at the end.`);
  }
  return warnings;
}

function findFailures(summary: Summary, playing: number, thresholds: Thresholds): string[] {
  const { latencyMs, errors, lostEvents, shotsPerSecond, rooms } = summary;
  const failures: string[] = [];
  if (summary.timeline.length === 0) {
    failures.push(`Nothing was measured: the ramp-up ended with ${playing} of ${rooms} rooms.`);
  }
  const ceilings = [
    ["p50 latency in ms", latencyMs.p50, "--max-p50", thresholds.maxP50],
    ["p95 latency in ms", latencyMs.p95, "--max-p95", thresholds.maxP95],
    ["p99 latency in ms", latencyMs.p99, "--max-p99", thresholds.maxP99],
    ["Errors", errors, "--max-errors", thresholds.maxErrors],
    ["Lost events", lostEvents, "--max-lost-events", thresholds.maxLostEvents],
  ] as const;
  for (const [name, value, flag, max] of ceilings) {
    if (max === undefined) continue;
    if (value === null) failures.push(`No shot was measured for ${flag}.`);
    else if (value > max) failures.push(`${name}: ${value}, above ${flag} ${max}.`);
  }
  const { minShotsPerSecond: min = 0 } = thresholds;
  if (shotsPerSecond < min) {
    failures.push(`Shots a second: ${shotsPerSecond}, below --min-shots-per-second ${min}.`);
  }
  return failures;
}
