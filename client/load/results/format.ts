/** A summary in words and tables, for the terminal and the report alike. */
import type { LimitSearch } from "../find-limit.ts";
import { TIMINGS, type Timing } from "../recorder.ts";
import type { KindResults, Outage, Summary } from "./summary.ts";
import { LATENCY_FIELDS } from "./tally.ts";
import { slowestJoinP99 } from "./thresholds.ts";

export const PERCENTILES = ["p50", "p95", "p99", "max"] as const;

/** The first row has the headings. */
export type Table = string[][];
export type Outcome = Summary & { limit?: LimitSearch };

const NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
const TIMING_NAMES: Record<Timing, string> = {
  opponent: "To the opponent",
  spectator: "To a spectator",
  reply: "To the reply",
  connect: "Connecting",
  create: "Creating a room",
  join: "Joining a room",
  reconnect: "Reconnecting",
};

export function formatNumber(value: number | null): string {
  return value === null ? "-" : NUMBERS.format(value);
}

export function formatCount(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function describeWorkload(summary: Summary): string {
  const { rooms, spectators, thinkMs, preset, transport, seed, scenario } = summary;
  if (scenario) {
    return `${scenario.title ?? "A scenario"}: up to ${formatCount(rooms, "room")} (${transport}, seed ${seed})`;
  }
  const pace = thinkMs === 0 ? "flat out" : `a shot every ${formatNumber(thinkMs)} ms`;
  return `${formatCount(rooms, "room")} with ${formatCount(spectators ?? 0, "spectator")} each, ${pace} (${preset ?? ""}, ${transport}, seed ${seed})`;
}

export function describeRun({ date, versions }: Summary): string {
  const when = `${date.slice(0, 10)} ${date.slice(11, 16)} UTC`;
  return `${when}, tester ${versions.tester}, server ${versions.server ?? "of unknown version"}`;
}

/** Such as `passed, with an outage of 4.1 s at 12 s (300 connections lost)`. */
export function describeVerdict({ failures, outages }: Summary): string {
  const verdict = failures.length > 0 ? "failed" : "passed";
  const [longest] = outages.toSorted((a, b) => b.durationMs - a.durationMs);
  if (!longest) return verdict;
  const which = outages.length > 1 ? `${outages.length} outages, the longest` : "an outage";
  return `${verdict}, with ${which} of ${describeOutage(longest)}`;
}

function describeOutage({ second, durationMs, lostConnections }: Outage): string {
  const when = second < 0 ? "in the ramp-up" : `at ${formatNumber(second)} s`;
  const lost = lostConnections > 0 ? ` (${formatCount(lostConnections, "connection")} lost)` : "";
  return `${formatNumber(durationMs / 1000)} s ${when}${lost}`;
}

export function totalsOf(summary: Summary): [name: string, value: string][] {
  const { errorsByKind, reconnects, longestReconnectMs, interrupted } = summary;
  const kinds = Object.entries(errorsByKind).map(
    ([kind, count]) => `${kind} ${formatNumber(count)}`,
  );
  const longest = reconnects > 0 ? ` (longest ${formatNumber(longestReconnectMs)} ms)` : "";
  return [
    [
      "Measured",
      `${formatNumber(summary.durationSeconds)} s${interrupted ? " (interrupted)" : ""}`,
    ],
    ["Connections", formatNumber(summary.connections)],
    ["Games finished", formatNumber(summary.games)],
    ["Shots", formatNumber(summary.shots)],
    ["Shots a second", formatNumber(summary.shotsPerSecond)],
    ["Errors", formatNumber(summary.errors) + (kinds.length > 0 ? ` (${kinds.join(", ")})` : "")],
    ["Lost events", formatNumber(summary.lostEvents)],
    ["Reconnects", formatNumber(reconnects) + longest],
  ];
}

export function tablesOf(outcome: Outcome): Table[] {
  const { stages, kinds, scenario, thresholds, comparison, limit } = outcome;
  const tables: (Table | false | null | undefined)[] = [
    [
      ["Latency in ms", ...PERCENTILES],
      ...TIMINGS.map((timing) => [
        TIMING_NAMES[timing],
        ...PERCENTILES.map((key) => formatNumber(outcome[LATENCY_FIELDS[timing]][key])),
      ]),
    ],
    partsTable("Stage", stages),
    scenario && partsTable("Kind", kinds),
    stages.some(({ driftMs }) => driftMs) && [
      ["Soak's p99 in ms", "First quarter", "Last quarter"],
      ...stages.flatMap(({ name, driftMs }) =>
        driftMs ? [[name, ...driftMs.map(formatNumber)]] : [],
      ),
    ],
    [
      ["Threshold", "Limit", "Value", "Verdict"],
      ...thresholds.map((each) => [
        each.flag,
        formatNumber(each.limit),
        formatNumber(each.value),
        heldOrMissed(each),
      ]),
    ],
    comparison && [
      [
        `Against ${comparison.date?.slice(0, 10) ?? "the earlier run"}`,
        "Before",
        "Now",
        "Worse by",
        "Verdict",
      ],
      ...comparison.figures.map((each) => [
        ...[each.title, formatNumber(each.before), formatNumber(each.now)],
        each.worsePercent === null ? "-" : `${formatNumber(each.worsePercent)}%`,
        comparison.maxRegression === null ? "-" : heldOrMissed(each),
      ]),
    ],
    limit && [
      ["Rooms tried", "Shots/s", "p99", "Tester busy", "Verdict"],
      ...limit.steps.map((step) => [
        ...[step.rooms, step.shotsPerSecond, step.p99].map(formatNumber),
        ...[step.isTesterBusy ? "yes" : "no", heldOrMissed(step)],
      ]),
    ],
  ];
  return tables.filter((table) => Array.isArray(table));
}

function partsTable(heading: string, parts: KindResults[]): Table {
  return [
    [heading, "Games", "Shots", "p50", "p99", "Spect. p99", "Reply p99", "Join p99", "Faults"],
    ...parts.map((part) => [
      part.name,
      ...[
        ...[part.games, part.shots, part.latencyMs.p50, part.latencyMs.p99],
        ...[part.spectatorLatencyMs.p99, part.replyLatencyMs.p99, slowestJoinP99(part)],
        part.errors + part.lostEvents,
      ].map(formatNumber),
    ]),
  ];
}

function heldOrMissed({ held }: { held: boolean }): string {
  return held ? "held" : "missed";
}

export function summaryLines(outcome: Outcome): string[] {
  return [
    describeWorkload(outcome),
    describeRun(outcome),
    "",
    ...totalsOf(outcome).map(([name, value]) => name.padEnd(17) + value),
    ...tablesOf(outcome).flatMap((table) => ["", ...aligned(table)]),
    "",
    outcome.limit?.message ?? `The test ${describeVerdict(outcome)}.`,
  ];
}

function aligned(table: Table): string[] {
  const widthOf = (column: number): number =>
    Math.max(...table.map((row) => row[column]?.length ?? 0));
  return table.map((row) =>
    row.map((cell, at) => (at ? cell.padStart(widthOf(at)) : cell.padEnd(widthOf(at)))).join("  "),
  );
}
