/** Faults of the nodes. Like all faults, each returns whether it interrupted a shot. */
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { pick, shuffled } from "../../../shared/game/random.ts";

export async function killNode({ nodes, balancer, pool, random }) {
  const node = pick(nodes, random);
  await balancer.messageTo(node);
  const killedAt = Date.now();
  expect(await node.end("SIGKILL")).toBe("SIGKILL");
  await node.start();
  return pool.shotsDuring(killedAt).some(({ endedAt, reply }) => endedAt && !reply);
}

/** The longest freeze exceeds the SDK's time-out, so its players reconnect to other nodes. */
export async function freezeNode({ nodes, balancer, pool, random, plan }) {
  const node = pick(nodes, random);
  const durationMs = pick(plan.freezesMs, random);
  await balancer.messageTo(node);
  await node.signal("SIGSTOP");
  const frozenAt = Date.now();
  const signal = AbortSignal.timeout(durationMs);
  await expect(fetch(`${node.url}/healthz`, { signal })).rejects.toThrow(/timeout/);
  const isStuck = ({ reply }) => reply === null;
  const interruptedShot = pool.shotsDuring(frozenAt).some(isStuck);
  await node.signal("SIGCONT");
  return interruptedShot;
}

export async function restartAllNodes({ nodes, pool, random }) {
  for (const node of shuffled(nodes, random)) {
    await pool.shotInFlight();
    expect(await node.end("SIGTERM")).toBe(0);
    await node.start();
    await sleep(random(200));
  }
  return true;
}
