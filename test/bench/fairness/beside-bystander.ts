/** Runs some work on a node, and adds to its figures what a bystander waited meanwhile. */
import { fork } from "node:child_process";
import { once } from "node:events";
import { loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { median } from "../harness/report.js";

export async function besideBystander({ url, pid }, work) {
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
