/**
 * `npm run bench:capacity [-- SCENARIO…]`: measures one node's capacity. It needs Linux and two
 * cores.
 */
import { setTimeout as sleep } from "node:timers/promises";
import { computers } from "./computers.ts";
import { residentKb, withDeployment } from "./deployment.ts";
import { waitReplicas } from "./wait-replicas.ts";

const SHOTS_PER_GAME = 200;

/** It lasts for a whole game, so it includes the largest rooms, new games and major GCs. */
function steadyLoad(rooms, thinkMs) {
  const duration = (SHOTS_PER_GAME * thinkMs) / 1000;
  const flags = { rooms, spectators: 1, "think-ms": thinkMs, duration };
  return withDeployment(1, (deployment) => {
    const [node] = deployment.nodes;
    const idleKb = residentKb(node);
    return deployment.load(flags, async () => {
      const cost = await deployment.costDuring(sleep((duration - 2) * 1000));
      return { ...cost, nodeKbPerRoom: Math.round((residentKb(node, "VmHWM") - idleKb) / rooms) };
    });
  });
}

function restart(thinkMs) {
  const flags = { rooms: 5000, spectators: 1, "think-ms": thinkMs, duration: 55 };
  return withDeployment(1, (deployment) =>
    deployment.load(flags, () => sleep(3000).then(deployment.killAndRestart)),
  );
}

function acrossNodes(nodes) {
  const flags = { rooms: 400, spectators: 1, "think-ms": 400, "ramp-up": 3, duration: 15 };
  return withDeployment(nodes, (deployment) =>
    deployment.load(flags, () => deployment.costDuring(sleep(14_000))),
  );
}

const SCENARIOS = {
  limit() {
    const flags = { "find-limit": true, rooms: 2500, "max-rooms": 6500, "think-ms": 2000 };
    return withDeployment(1, (deployment) => deployment.load(flags));
  },
  "5000-rooms": () => steadyLoad(5000, 2000),
  "2500-rooms": () => steadyLoad(2500, 2000),
  "500-rooms": () => steadyLoad(500, 200),
  spectators() {
    const flags = { rooms: 1, spectators: 5000, "think-ms": 1000, "ramp-up": 10, duration: 20 };
    return withDeployment(1, (deployment) => deployment.load(flags));
  },
  restart: () => restart(10_000),
  "restart-busy": () => restart(2000),
  churn() {
    const flags = { rooms: 100, spectators: 1, "think-ms": 300, drop: 0.2, duration: 605 };
    return withDeployment(1, (deployment) =>
      deployment.load(flags, async () => {
        const [node] = deployment.nodes;
        const byMinute = { residentMb: [], heapMb: [], roomsHeld: [] };
        for (let minute = 0; minute < 10; minute++) {
          // The lowest of several readings is close to the heap's size after garbage collection.
          const heaps = [];
          while (heaps.length < 20) {
            heaps.push(
              await sleep(2980).then(() => deployment.metric(node, "nodejs_heap_size_used_bytes")),
            );
          }
          byMinute.heapMb.push(Math.round(Math.min(...heaps) / 2 ** 20));
          byMinute.residentMb.push(Math.round(residentKb(node) / 1024));
          byMinute.roomsHeld.push(await deployment.metric(node, "battleship_rooms"));
        }
        return byMinute;
      }),
    );
  },
  computers,
  "1-node": () => acrossNodes(1),
  "2-nodes": () => acrossNodes(2),
  "4-nodes": () => acrossNodes(4),
  "wait-replicas": () => waitReplicas(1),
  "wait-replicas-2-nodes": () => waitReplicas(2),
};

const asked = process.argv.slice(2);
if (asked.every((name) => Object.hasOwn(SCENARIOS, name))) {
  for (const name of asked.length > 0 ? asked : Object.keys(SCENARIOS)) {
    console.log(name, JSON.stringify(await SCENARIOS[name]()));
  }
} else {
  console.error(`The scenarios are ${Object.keys(SCENARIOS).join(", ")}.`);
  process.exitCode = 2;
}
