/** Measures what `--wait-replicas 1` costs against 0, on two deployments that take turns. */
import { setTimeout as sleep } from "node:timers/promises";
import { median } from "../harness/report.js";
import { withDeployment } from "./deployment.ts";

const ROUNDS = 5;
const LOAD = { rooms: 100, spectators: 1, "think-ms": 400, "ramp-up": 2, duration: 8 };

async function measure(deployment) {
  const result = await deployment.load(LOAD, () =>
    deployment.costDuring(sleep((LOAD.duration - 1) * 1000)),
  );
  return {
    nodeMicroseconds: result.nodeMicrosecondsPerShot,
    redisMicroseconds: result.redisMicrosecondsPerShot,
    redisCommands: result.redisCommandsPerShot,
    p50: result.latencyMs.p50,
    p99: result.latencyMs.p99,
    failures: result.errors + result.lostEvents,
  };
}

/** The first round is a warm-up, and each deployment goes first in every other round. */
async function compare(deployments) {
  const rounds = [];
  while (rounds.length <= ROUNDS) {
    const round = [];
    for (const index of rounds.length % 2 ? [0, 1] : [1, 0]) {
      round[index] = await measure(deployments[index]);
    }
    rounds.push(round);
  }
  const measured = rounds.slice(1);
  const [without, waiting] = [0, 1].map((index) => {
    const medianOf = (name) => median(measured.map((round) => round[index][name]));
    return Object.fromEntries(
      Object.keys(measured[0][index]).map((name) => [name, medianOf(name)]),
    );
  });
  const cpu = ({ nodeMicroseconds, redisMicroseconds }) => nodeMicroseconds + redisMicroseconds;
  const cpuRatios = measured.map(([a, b]) => Number((cpu(b) / cpu(a)).toFixed(2)));
  return { without, waiting, medianCpuRatio: median(cpuRatios), cpuRatios, rounds: measured };
}

export function waitReplicas(nodeCount) {
  const deploy = (count, use) => withDeployment(nodeCount, use, { waitReplicas: count });
  return deploy(0, (without) => deploy(1, (waiting) => compare([without, waiting])));
}
