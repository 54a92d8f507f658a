/** Runs the tester's rooms in this process, through a proxy that can tamper with what a node sends. */
import { setTimeout as sleep } from "node:timers/promises";
import { epochMs } from "../../../client/load/outages.ts";
import { makePlan } from "../../../client/load/plan.ts";
import { Metrics, RAMP_UP } from "../../../client/load/results/metrics.ts";
import { summarise } from "../../../client/load/results/summary.ts";
import { startRoomPool } from "../../../client/load/room-pool.ts";
import { memoryStore } from "../../../server/store/memory.ts";
import { startLocalNode } from "../../support/local-node.ts";
import { startRelay } from "./relay.ts";

const OPTIONS = {
  ...{ rooms: 1, spectators: 1, duration: 0.2, thinkMs: 0, rampUp: 0, workers: 1, drop: 0 },
  ...{ preset: "hunt", transport: "websocket", seed: 1, loadToken: "token" },
};

export const CIRCUMSTANCES = {
  thresholds: {},
  versions: { tester: "1", server: "1" },
  interrupted: false,
};

/** Plays through a relay with these faults until `isDone(totals)`, with no time limit. */
export async function play(faults, isDone, { scenario = undefined, ...overrides } = {}) {
  const node = await startLocalNode(memoryStore(), { loadToken: "token", botDelayMs: 0 });
  const relay = await startRelay(node.url, faults);
  const stages = [{ type: "hold", seconds: 1, rooms: 1 }];
  const plan = makePlan(
    [relay.url],
    { ...OPTIONS, ...overrides },
    scenario && { stages, ...scenario },
  );
  const [pool, metrics] = [startRoomPool({ plan, worker: 0, tokens: [] }), new Metrics()];
  const collect = async (request, stage) => metrics.add([await pool.request(request)], stage);
  while (metrics.awaited > 0) await sleep(10).then(() => collect("sample", RAMP_UP));
  await collect("measure", RAMP_UP);
  metrics.measuredFrom = epochMs();
  while (!isDone(metrics.total.totals)) await sleep(10).then(() => collect("sample", "hold"));
  await collect("finish", "hold");
  metrics.endSecond(1, "hold");
  return { ...summarise(plan, metrics, CIRCUMSTANCES), relay, plan, metrics };
}
