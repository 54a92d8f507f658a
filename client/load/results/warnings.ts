/** What makes a test's figures doubtful, without failing it. */
import type { Plan } from "../plan.ts";
import type { Metrics } from "./metrics.ts";

export interface Warning {
  code: string;
  message: string;
}

const SATURATED = 0.9;
const SATURATED_SHARE = 0.2;
const NOTICEABLE_PAUSE_MS = 100;

export function findWarnings(plan: Plan, { timeline, total }: Metrics): Warning[] {
  const warnings: Warning[] = [];
  const warn = (code: string, message: string): void => void warnings.push({ code, message });
  const saturated = timeline.filter((second) => second.testerBusy >= SATURATED).length;
  if (saturated > timeline.length * SATURATED_SHARE) {
    warn(
      "tester-busy",
      `The tester itself was the bottleneck in ${saturated} of ${timeline.length} seconds, so the server may be faster than this. Give it more --workers or more cores.`,
    );
  }
  const paused = timeline.filter(
    ({ testerCollected, latencyMs }) =>
      testerCollected && (latencyMs.p99 ?? 0) >= NOTICEABLE_PAUSE_MS,
  );
  if (paused.length > 0) {
    const seconds = paused.map(({ second }) => Math.round(second)).join(", ");
    warn(
      "tester-paused",
      `The tester collected its own garbage around these seconds, so their latency may not be the server's: ${seconds}. Give it more --workers or more cores.`,
    );
  }
  const { "rate-limited": limited, unavailable, ...others } = Object.fromEntries(total.retries);
  if (limited) {
    const remedy = plan.loadToken ? "Check that --load-token is the server's" : "Pass --load-token";
    warn("rate-limited", `The server is rate-limiting the test (${limited} times). ${remedy}.`);
  }
  if (unavailable) {
    warn(
      "unavailable",
      `The server answered "unavailable" ${unavailable} times. It was overloaded, draining or without its store.`,
    );
  }
  const refusals = Object.entries(others).map(([cause, count]) => `${cause}: ${count}`);
  if (refusals.length > 0) {
    warn(
      "cannot-connect",
      `Some attempts to connect failed (${refusals.join(", ")}). The server was away or full, or open files or ports ran out.`,
    );
  }
  const { overdueShots, shots } = total.totals;
  if (overdueShots > Math.max(plan.rooms, shots / 100)) {
    warn("behind-schedule", `${overdueShots} shots were due and not yet fired at the end.`);
  }
  return warnings;
}
