/** `npm run bench:capacity [-- SCENARIO…]`: what one node holds. It needs Linux and two cores. */
import { setTimeout as sleep } from "node:timers/promises";
import { computers } from "./computers.ts";
import { residentKb, withRig } from "./rig.ts";

const SHOTS_A_GAME = 200;

/** It lasts for a whole game, so that it meets the largest rooms, new games and full collections. */
function steady(rooms, thinkMs) {
  const duration = (SHOTS_A_GAME * thinkMs) / 1000;
  const flags = { rooms, spectators: 1, "think-ms": thinkMs, duration };
  return withRig(1, (rig) => {
    const [node] = rig.nodes;
    const idleKb = residentKb(node);
    return rig.load(flags, async () => {
      const cost = await rig.costDuring(sleep((duration - 2) * 1000));
      return { ...cost, nodeKbARoom: Math.round((residentKb(node, "VmHWM") - idleKb) / rooms) };
    });
  });
}

function restart(thinkMs) {
  const flags = { rooms: 5000, spectators: 1, "think-ms": thinkMs, duration: 55 };
  return withRig(1, (rig) => rig.load(flags, () => sleep(3000).then(rig.killAndRestart)));
}

function spread(nodes) {
  const flags = { rooms: 400, spectators: 1, "think-ms": 400, "ramp-up": 3, duration: 15 };
  return withRig(nodes, (rig) => rig.load(flags, () => rig.costDuring(sleep(14_000))));
}

const SCENARIOS = {
  "5000-rooms": () => steady(5000, 2000),
  "2500-rooms": () => steady(2500, 2000),
  "500-rooms": () => steady(500, 200),
  spectators() {
    const flags = { rooms: 1, spectators: 5000, "think-ms": 1000, "ramp-up": 10, duration: 20 };
    return withRig(1, (rig) => rig.load(flags));
  },
  restart: () => restart(10_000),
  "restart-busy": () => restart(2000),
  churn() {
    const flags = { rooms: 100, spectators: 1, "think-ms": 300, drop: 0.2, duration: 605 };
    return withRig(1, (rig) =>
      rig.load(flags, async () => {
        const [node] = rig.nodes;
        const byMinute = { residentMb: [], heapMb: [], roomsHeld: [] };
        for (let minute = 0; minute < 10; minute++) {
          // The least of several readings is close to what is left after a collection.
          const heaps = [];
          while (heaps.length < 20) {
            heaps.push(
              await sleep(2980).then(() => rig.metric(node, "nodejs_heap_size_used_bytes")),
            );
          }
          byMinute.heapMb.push(Math.round(Math.min(...heaps) / 2 ** 20));
          byMinute.residentMb.push(Math.round(residentKb(node) / 1024));
          byMinute.roomsHeld.push(await rig.metric(node, "battleship_rooms"));
        }
        return byMinute;
      }),
    );
  },
  computers,
  "1-node": () => spread(1),
  "2-nodes": () => spread(2),
  "4-nodes": () => spread(4),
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
