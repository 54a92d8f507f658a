/** The course of a test: ramp up until every room plays, then sample each second until the end. */
import { setTimeout as sleep } from "node:timers/promises";
import type { PoolRequest } from "./room-pool.ts";
import { Metrics } from "./metrics.ts";
import type { Plan } from "./plan.ts";
import type { Sample } from "./recorder.ts";
import { startWorkers } from "./workers.ts";

export interface Progress {
  ramping(metrics: Metrics): void;
  measuring(): void;
  second(metrics: Metrics): void;
}

const RAMP_POLL_MS = 100;
/** The ramp-up fails after this long without progress. */
const RAMP_STALL_TIMEOUT_MS = 30_000;

export async function runTest(
  plan: Plan,
  progress: Progress,
  signal: AbortSignal,
): Promise<Metrics> {
  const metrics = new Metrics();
  const pools = startWorkers(plan);
  const request = (what: PoolRequest): Promise<Sample[]> =>
    Promise.all(pools.map((pool) => pool.request(what)));
  /** False if the test was interrupted. */
  const wait = (ms: number): Promise<boolean> =>
    sleep(Math.max(ms, 0), true, { signal }).catch(() => false);

  async function rampUp(): Promise<boolean> {
    const timeoutMs = RAMP_STALL_TIMEOUT_MS + (plan.rampUp * 1000) / plan.rooms;
    let [furthest, advancedAt] = [0, performance.now()];
    while (metrics.playing < plan.rooms) {
      if (performance.now() - advancedAt > timeoutMs || !(await wait(RAMP_POLL_MS))) return false;
      metrics.add(await request("sample"), null);
      progress.ramping(metrics);
      const reached = metrics.playing + metrics.online;
      if (reached > furthest) [furthest, advancedAt] = [reached, performance.now()];
    }
    return true;
  }

  /** Returns the measured duration in seconds. */
  async function measure(): Promise<number> {
    metrics.add(await request("measure"), null);
    const startedAt = performance.now();
    const elapsed = (): number => (performance.now() - startedAt) / 1000;
    progress.measuring();
    for (let end = 1; ; end = Math.max(end + 1, Math.ceil(elapsed()))) {
      const goesOn = await wait((Math.min(end, plan.duration) - elapsed()) * 1000);
      const second = elapsed();
      if (!goesOn || Math.max(end, second) >= plan.duration) return second;
      metrics.add(await request("sample"), second);
      progress.second(metrics);
    }
  }

  let seconds: number | null;
  try {
    seconds = (await rampUp()) ? await measure() : null;
  } catch (error) {
    await Promise.allSettled(pools.map((pool) => pool.request("finish")));
    throw error;
  }
  metrics.add(await request("finish"), seconds);
  return metrics;
}
