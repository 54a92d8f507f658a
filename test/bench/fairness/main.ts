/** `npm run bench:fairness -- [SCENARIO…]`: each on a new node and Redis, with the default limits. */
import { fork } from "node:child_process";
import { once } from "node:events";
import { loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { startNode } from "../../support/node-process.ts";
import { startRedis } from "../../support/redis.ts";
import { median } from "../harness/report.js";
import { SCENARIOS } from "./scenarios.ts";

const args = ["--trust-proxy", "1", "--key-prefix", "bench", "--metrics-port", "0"];

async function besideBystander({ url, pid }, work) {
  const bystander = fork(new URL("bystander.ts", import.meta.url), [url, String(pid)]);
  const failed = once(bystander, "exit").then(() =>
    Promise.reject(new Error("The bystander failed.")),
  );
  const answer = async () => (await Promise.race([once(bystander, "message"), failed]))[0];
  const report = () => (bystander.send("report"), answer());
  try {
    await answer();
    // The first second warms both sides up, and is dropped.
    await sleep(1000);
    await report();
    const startedAt = performance.now();
    const figures = await work();
    const seconds = Number(((performance.now() - startedAt) / 1000).toFixed(1));
    const { shotMs, nodeCpuMs, computerMs } = await report();
    return {
      ...figures,
      seconds,
      shotMedianMs: Math.round(median(shotMs)),
      shotMaxMs: Math.round(Math.max(...shotMs)),
      shotMaxNodeCpuMs: Math.round(Math.max(0, ...nodeCpuMs)),
      computerMedianMs: Math.round(median(computerMs)),
      computerMaxMs: Math.round(Math.max(...computerMs)),
      loadAverage: loadavg()[0],
    };
  } finally {
    bystander.kill();
  }
}

async function run(scenario) {
  const redis = await startRedis();
  let node;
  try {
    node = await startNode({ redis: redis.url, args });
    const { url } = node;
    const [, metricsUrl] = await node.waitFor(/Metrics: (\S+?)"/);
    const roomsHeld = async () =>
      Number(/^battleship_rooms (\d+)/m.exec(await (await fetch(metricsUrl)).text())[1]);
    return await scenario({
      url,
      redis,
      roomsHeld,
      measure: (work) => besideBystander(node, work),
    });
  } finally {
    await Promise.all([node?.stop(), redis.stop()]);
  }
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SCENARIOS);
const unknown = names.find((name) => !Object.hasOwn(SCENARIOS, name));
if (unknown !== undefined) {
  console.error(`There is no scenario "${unknown}". Use ${Object.keys(SCENARIOS).join(", ")}.`);
  process.exit(2);
}
for (const name of names) {
  const result = await run(SCENARIOS[name]);
  console.log(name, JSON.stringify(result));
  if (!result.isMet) process.exitCode = 1;
}
