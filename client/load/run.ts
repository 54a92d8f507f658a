/** The course of a test: ramp up until every room plays, then sample each second of each stage. */
import { setTimeout as sleep } from "node:timers/promises";
import { epochMs } from "./outages.ts";
import type { Plan } from "./plan.ts";
import { Metrics, RAMP_UP } from "./results/metrics.ts";
import type { PoolRequest } from "./room-pool.ts";
import type { Stage } from "./stages.ts";
import { startWorkers } from "./workers.ts";

export interface Progress {
  ramping(metrics: Metrics): void;
  measuring(): void;
  stage(stage: Stage): void;
  second(metrics: Metrics): void;
}

export interface Surroundings {
  progress: Progress;
  signal: AbortSignal;
  /** Of the accounts for rated rooms. */
  tokens: string[];
  /** The test goes on meanwhile. */
  restartServer(): Promise<void>;
}

const RAMP_POLL_MS = 100;
/** The ramp-up fails after this long without progress. */
const RAMP_STALL_TIMEOUT_MS = 30_000;

export async function runTest(plan: Plan, surroundings: Surroundings): Promise<Metrics> {
  const { progress, signal, tokens } = surroundings;
  const metrics = new Metrics();
  const pools = startWorkers(plan, tokens);
  const restarts: Promise<void>[] = [];
  const collect = async (what: PoolRequest, stage: string): Promise<void> =>
    metrics.add(await Promise.all(pools.map((pool) => pool.request(what))), stage);
  const secondsSince = (atMs: number): number => (epochMs() - atMs) / 1000;
  /** False if the test was interrupted. */
  const wait = (ms: number): Promise<boolean> =>
    sleep(Math.max(ms, 0), true, { signal }).catch(() => false);

  async function rampUp(): Promise<boolean> {
    const timeoutMs = RAMP_STALL_TIMEOUT_MS + (plan.rampUp * 1000) / Math.max(plan.rooms, 1);
    let [furthest, advancedAt] = [0, performance.now()];
    while (metrics.awaited > 0) {
      if (performance.now() - advancedAt > timeoutMs || !(await wait(RAMP_POLL_MS))) return false;
      await collect("sample", RAMP_UP);
      const second = secondsSince(metrics.startedAt);
      if (second >= (metrics.rampUp.at(-1)?.second ?? 0) + 1) metrics.endSecond(second, RAMP_UP);
      progress.ramping(metrics);
      const reached = metrics.playing + metrics.online;
      if (reached > furthest) [furthest, advancedAt] = [reached, performance.now()];
    }
    await collect("prepare", RAMP_UP);
    await collect("measure", RAMP_UP);
    return true;
  }

  /** Gives the end of the last interval, which is still to be collected. */
  async function measure(): Promise<[second: number, stage: string]> {
    metrics.endSecond(secondsSince(metrics.startedAt), RAMP_UP);
    const from = (metrics.measuredFrom = epochMs());
    progress.measuring();
    for (const stage of plan.stages) {
      progress.stage(stage);
      if (stage.restart) restarts.push(surroundings.restartServer());
      // Its failure is thrown once the workers have been stopped.
      restarts.at(-1)?.catch(() => undefined);
      for (let end = stage.startsAt; end < stage.endsAt;) {
        end = Math.min(Math.max(Math.floor(end) + 1, Math.ceil(secondsSince(from))), stage.endsAt);
        const goesOn = await wait((end - secondsSince(from)) * 1000);
        const second = secondsSince(from);
        if (!goesOn || end >= plan.duration) return [second, stage.name];
        await collect("sample", stage.name);
        metrics.endSecond(second, stage.name);
        progress.second(metrics);
      }
    }
    throw new Error("A plan's last stage ends with its duration.");
  }

  let last: [second: number, stage: string];
  try {
    last = (await rampUp()) ? await measure() : [secondsSince(metrics.startedAt), RAMP_UP];
  } catch (error) {
    await Promise.allSettled([...pools.map((pool) => pool.request("finish")), ...restarts]);
    throw error;
  }
  await collect("finish", last[1]);
  metrics.endSecond(...last);
  await Promise.all(restarts);
  return metrics;
}
