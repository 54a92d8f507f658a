/** The summary in words, for the terminal and the report alike. */
import type { Latency } from "./metrics.ts";
import type { Summary } from "./summary.ts";

export const PERCENTILES = ["p50", "p95", "p99", "max"] as const;

const NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

export function formatNumber(value: number | null): string {
  return value === null ? "-" : NUMBERS.format(value);
}

export function formatCount(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function describeWorkload(summary: Summary): string {
  const { rooms, spectators, thinkMs, preset, transport, seed } = summary;
  const pace = thinkMs === 0 ? "flat out" : `a shot every ${formatNumber(thinkMs)} ms`;
  return `${formatCount(rooms, "room")} with ${formatCount(spectators, "spectator")} each, ${pace} (${preset}, ${transport}, seed ${seed})`;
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

export function latencyRows(summary: Summary): [name: string, ...values: string[]][] {
  const rows: [string, Latency][] = [
    ["To the opponent", summary.latencyMs],
    ["To a spectator", summary.spectatorLatencyMs],
    ["To the reply", summary.replyLatencyMs],
  ];
  return rows.map(([name, latency]) => [
    name,
    ...PERCENTILES.map((key) => formatNumber(latency[key])),
  ]);
}

export function summaryLines(summary: Summary): string[] {
  const table = [["Latency in ms", ...PERCENTILES], ...latencyRows(summary)];
  return [
    describeWorkload(summary),
    "",
    ...totalsOf(summary).map(([name, value]) => name.padEnd(17) + value),
    "",
    ...table.map((row) =>
      row.map((cell, at) => (at ? cell.padStart(10) : cell.padEnd(15))).join(""),
    ),
  ];
}
