/**
 * A process that plays from an address of its own: it fires 20 shots a second in one hunt, and
 * watches the expert fire in another. At its parent's message it reports what it has waited.
 */
import { setTimeout as sleep } from "node:timers/promises";
import { cpuMsOf } from "../harness/cores.js";
import { connectFrom } from "./clients.ts";

const ADDRESS = "192.0.2.200";
const [url, nodePid] = process.argv.slice(2);
const [hider, hunter] = [await connectFrom(url, ADDRESS), await connectFrom(url, ADDRESS)];
/** `nodeCpuMs` is what the node used while a shot waited. Other processes change it less than the wait. */
const [shotMs, nodeCpuMs, computerMs] = [[], [], []];
let computerFiredAt;

async function huntedByExpert() {
  const host = await connectFrom(url, ADDRESS);
  const { view } = await host.must("create", { rules: { preset: "hunt" }, opponent: "expert" });
  await host.must("place", { room: view.room, random: true });
  computerFiredAt = performance.now();
  host.socket.onAny((type) => {
    if (type === "ended") void huntedByExpert();
    if (!["miss", "hit", "sunk"].includes(type)) return;
    computerMs.push(performance.now() - computerFiredAt);
    computerFiredAt = performance.now();
  });
}

const { room } = (await hider.must("create", { rules: { preset: "hunt", size: 100 } })).view;
await hider.must("place", { room, ships: [{ row: 99, col: 0, direction: "E", length: 2 }] });
await hunter.must("join", { room });
await huntedByExpert();

let firedAt = null;
process.on("disconnect", () => process.exit());
process.on("message", () => {
  // What is still awaited counts too, or a complete stall would go unseen.
  const now = performance.now();
  process.send({
    shotMs: [...shotMs.splice(0), now - (firedAt ?? now)],
    nodeCpuMs: nodeCpuMs.splice(0),
    computerMs: [...computerMs.splice(0), now - computerFiredAt],
  });
});
process.send("playing");

for (let shot = 0; shot < 9900; shot++) {
  const usedMs = cpuMsOf(nodePid);
  firedAt = performance.now();
  await hunter.must("fire", { room, cells: [{ row: Math.floor(shot / 100), col: shot % 100 }] });
  shotMs.push(performance.now() - firedAt);
  nodeCpuMs.push(cpuMsOf(nodePid) - usedMs);
  firedAt = null;
  await sleep(50);
}
