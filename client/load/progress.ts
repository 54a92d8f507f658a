/**
 * Shows progress on standard error: a line for each stage, and on a terminal a live status line.
 */
import { plainText } from "../terminal/plain-text.ts";
import type { Metrics } from "./results/metrics.ts";
import { connectionsOf, type Plan } from "./plan.ts";
import type { Progress } from "./run.ts";
import { findWarnings } from "./results/warnings.ts";
import { formatCount, formatNumber } from "./results/format.ts";

const CLEAR_LINE = "\r\x1b[K";
const { stderr } = process;
const isLive = stderr.isTTY && process.env.TERM !== "dumb";

export function clearLiveLine(): void {
  if (isLive) stderr.write(CLEAR_LINE);
}

export function say(line: string): void {
  clearLiveLine();
  stderr.write(`${plainText(line)}\n`);
}

/** Cut to the terminal's width, because a wrapped line cannot be overwritten. */
function showLive(...parts: string[]): void {
  if (isLive) stderr.write(CLEAR_LINE + parts.join("  ").slice(0, (stderr.columns || 80) - 1));
}

export function showProgress(plan: Plan): Progress {
  const [rooms, connections] = [
    formatCount(plan.rooms, "room"),
    formatCount(connectionsOf(plan), "connection"),
  ];
  const shown = new Set<string>();
  /** Shown at once, because rate limits or failed connections look like a hung ramp-up. */
  function showWarnings(metrics: Metrics): void {
    for (const { code, message } of findWarnings(plan, metrics)) {
      if (!shown.has(code)) say(`Warning: ${message}`);
      shown.add(code);
    }
  }

  say(`Opening ${rooms} on ${plan.urls.join(", ")}`);
  return {
    ramping(metrics) {
      showWarnings(metrics);
      showLive(
        `${formatNumber(metrics.playing)} of ${rooms}`,
        `${formatNumber(metrics.online)} online`,
      );
    },
    measuring: () => say(`Measuring ${rooms} and ${connections} for ${plan.duration} s`),
    stage({ name, fromRooms, toRooms, startsAt, endsAt }) {
      const level = [...new Set([fromRooms, toRooms])].map(formatNumber).join(" to ");
      if (plan.stages.length > 1)
        say(`Stage ${name}: ${level} rooms for ${formatNumber(endsAt - startsAt)} s`);
    },
    second({ timeline, total: { totals, errorCount }, online }) {
      const last = timeline.at(-1);
      if (!last) return;
      showLive(
        `${Math.round(last.second)}/${plan.duration} s`,
        `${formatNumber(Math.round(last.shotsPerSecond))} shots/s`,
        `p99 ${formatNumber(last.latencyMs.p99)} ms`,
        formatCount(errorCount, "error"),
        `${formatNumber(totals.lostEvents)} lost`,
        `${formatNumber(online)} online`,
        formatCount(totals.games, "game"),
      );
    },
  };
}
