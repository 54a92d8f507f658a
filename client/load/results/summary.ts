/** The outcome of a test: its figures, warnings about their validity, and whether it passed. */
import { connectionsOf, type Plan } from "../plan.ts";
import type { Stage } from "../stages.ts";
import type { Comparison } from "./compare.ts";
import { RAMP_UP, type Metrics, type Second } from "./metrics.ts";
import { rounded, type Results, type Tally } from "./tally.ts";
import { describeMiss, judge, type Thresholds, type Verdict } from "./thresholds.ts";
import { findWarnings, type Warning } from "./warnings.ts";

export interface Versions {
  tester: string;
  /** Null for a server that does not tell, as release 1 does not. */
  server: string | null;
}

export interface Outage {
  /** When it began. Those of the ramp-up are below 0. */
  second: number;
  durationMs: number;
  lostConnections: number;
}

export type KindResults = Results & { name: string };

export interface StageResults extends Results {
  name: string;
  type: Stage["type"] | typeof RAMP_UP;
  startsAt: number;
  endsAt: number;
  shotsPerSecond: number;
  /** Of a soak: the median second's p99 in its first and in its last quarter. */
  driftMs?: [first: number | null, last: number | null];
  kinds: KindResults[];
}

export interface Figures extends Results {
  durationSeconds: number;
  shotsPerSecond: number;
  outages: Outage[];
}

/** What `--json` prints. Fields may be added, and none may change. */
export interface Summary
  extends Figures, Pick<Plan, "urls" | "rooms" | "seed" | "workers" | "drop"> {
  date: string;
  versions: Versions;
  /** Null without `--scenario`, and the next three are null with it. */
  scenario: Pick<Plan, "title" | "mix" | "crowd" | "tournament"> | null;
  spectators: number | null;
  thinkMs: number | null;
  preset: string | null;
  transport: string;
  connections: number;
  interrupted: boolean;
  longestReconnectMs: number;
  stages: StageResults[];
  kinds: KindResults[];
  thresholds: Verdict[];
  warnings: Warning[];
  failures: string[];
  rampUpTimeline: Second[];
  timeline: Second[];
  comparison?: Comparison;
}

interface Circumstances {
  thresholds: Thresholds;
  versions: Versions;
  interrupted: boolean;
}

const MIN_SHARE_OF_ROOMS = 0.8;

export function summarise(plan: Plan, metrics: Metrics, circumstances: Circumstances): Summary {
  const { urls, rooms, transport, seed, workers, drop } = plan;
  const { versions, interrupted } = circumstances;
  const { timeline, rampUp, startedAt } = metrics;
  const rampUpSeconds = rampUp.at(-1)?.second ?? 0;
  const origin = metrics.measuredFrom ?? startedAt + rampUpSeconds * 1000;
  const durationSeconds = timeline.at(-1)?.second ?? 0;
  const results = metrics.total.results;
  const figures: Figures = {
    ...{ durationSeconds, ...results, shotsPerSecond: perSecond(results.shots, durationSeconds) },
    outages: metrics.outages.map(({ from, to, lostConnections }) => ({
      ...{ second: rounded((from - origin) / 1000), durationMs: Math.round(to - from) },
      lostConnections,
    })),
  };
  // Only an invitation's room is sure to finish a game, and only if the test runs its course.
  const endsAGame = !interrupted && plan.mix[0]?.kind === "invitation" && plan.stages[0]?.fromRooms;
  const limits = { ...(!endsAGame && { minGames: 0 }), ...circumstances.thresholds };
  const thresholds = judge(figures, limits);
  const stages = stagesOf(plan, metrics);
  const kinds = kindsOf(metrics.byKind);
  return {
    ...{ date: new Date(startedAt).toISOString(), versions, urls, rooms, ...workloadOf(plan) },
    ...{
      transport,
      seed,
      workers,
      drop,
      connections: connectionsOf(plan),
      interrupted,
      ...figures,
    },
    longestReconnectMs: Math.round(results.reconnectLatencyMs.max ?? 0),
    ...{ stages, kinds, thresholds, warnings: findWarnings(plan, metrics) },
    failures: [
      ...findUntested(plan, metrics, { ...figures, stages, kinds, interrupted }),
      ...thresholds.filter(({ held }) => !held).map(describeMiss),
    ],
    rampUpTimeline: rampUp.map((at) => ({ ...at, second: rounded(at.second - rampUpSeconds) })),
    timeline,
  };
}

function workloadOf(plan: Plan): Pick<Summary, "scenario" | "spectators" | "thinkMs" | "preset"> {
  const { title, mix, crowd, tournament } = plan;
  const [only] = mix;
  if (plan.isFromFlags && only?.kind === "invitation" && typeof only.thinkMs === "number") {
    return {
      scenario: null,
      spectators: only.spectators,
      thinkMs: only.thinkMs,
      preset: only.preset,
    };
  }
  const scenario = { title, mix, crowd, tournament };
  return { scenario, spectators: null, thinkMs: null, preset: null };
}

function stagesOf(plan: Plan, { byStage, timeline, rampUp }: Metrics): StageResults[] {
  const startsAt = -(rampUp.at(-1)?.second ?? 0);
  const planned = [{ name: RAMP_UP, type: RAMP_UP, startsAt, endsAt: 0 } as const, ...plan.stages];
  return planned.flatMap(({ name, type, startsAt, endsAt: plannedEnd }) => {
    const tallies = byStage.get(name);
    if (!tallies) return [];
    const seconds = timeline.filter(({ stage }) => stage === name);
    const endsAt = Math.min(plannedEnd, seconds.at(-1)?.second ?? plannedEnd);
    const { results } = tallies.whole;
    const quarter = Math.ceil(seconds.length / 4);
    const drift = [medianP99(seconds.slice(0, quarter)), medianP99(seconds.slice(-quarter))];
    return {
      ...{ name, type, startsAt, endsAt, ...results, kinds: kindsOf(tallies.byKind) },
      shotsPerSecond: perSecond(results.shots, endsAt - startsAt),
      ...(type === "soak" && { driftMs: drift as StageResults["driftMs"] }),
    };
  });
}

function kindsOf(byKind: Map<string, Tally>): KindResults[] {
  return Array.from(byKind, ([name, tally]) => ({ name, ...tally.results }));
}

/** A test must not pass what it did not test. */
function findUntested(
  plan: Plan,
  { timeline, playing }: Metrics,
  summary: Figures & Pick<Summary, "stages" | "kinds" | "interrupted">,
): string[] {
  if (timeline.length === 0) {
    const rooms = plan.stages[0]?.fromRooms ?? 0;
    return [`Nothing was measured: the ramp-up ended with ${playing} of ${rooms} rooms.`];
  }
  if (summary.interrupted) return [];
  const extras = [plan.crowd && "crowd", plan.tournament && "tournament"].flatMap((n) => n ?? []);
  const idle = [...plan.mix.map(({ name }) => name), ...extras].filter(
    (name) => !summary.kinds.some((kind) => kind.name === name && kind.shots > 0),
  );
  const unseen = plan.stages.filter(
    ({ restart, startsAt, endsAt }) =>
      restart &&
      !summary.outages.some(
        ({ second, lostConnections }) =>
          lostConnections && second >= startsAt - 1 && second < endsAt,
      ),
  );
  const reached = timeline.reduce((most, { rooms }) => Math.max(most, rooms), 0);
  return [
    ...idle.map((name) => `No shot was measured in the rooms of "${name}".`),
    ...unseen.map(({ name }) => `The server did not restart during the stage "${name}".`),
    // The last rooms of a ramp have had no time to begin.
    ...(reached < plan.rooms * MIN_SHARE_OF_ROOMS
      ? [`Only ${reached} of ${plan.rooms} rooms were ever under way at once.`]
      : []),
  ];
}

function medianP99(seconds: Second[]): number | null {
  const sorted = seconds.flatMap(({ latencyMs }) => latencyMs.p99 ?? []).sort((a, b) => a - b);
  return sorted[sorted.length >> 1] ?? null;
}

function perSecond(count: number, seconds: number): number {
  return seconds > 0 ? rounded(count / seconds) : 0;
}
