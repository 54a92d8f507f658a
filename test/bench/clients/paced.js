/** Fires in every room on a fixed schedule, and times each shot from when it was due. */
import { setTimeout as sleep } from "node:timers/promises";

/** Room by room, so one timer serves them all. `isOver()` ends it. */
export async function firePaced(rooms, everyMs, isOver) {
  const latenciesMs = [];
  const startMs = performance.now();
  const dueAtOf = (shot) => startMs + (shot * everyMs) / rooms.length;
  for (let shot = 0; !isOver(); await sleep(1)) {
    for (; dueAtOf(shot) <= performance.now(); shot++) {
      const dueAt = dueAtOf(shot);
      rooms[shot % rooms.length].fireInTurn(() => latenciesMs.push(performance.now() - dueAt));
    }
  }
  await Promise.all(rooms.map((room) => room.idle));
  latenciesMs.sort((a, b) => a - b);
  const at = (share) => latenciesMs[Math.floor(share * (latenciesMs.length - 1))];
  return { shots: latenciesMs.length, p50Ms: at(0.5), p99Ms: at(0.99) };
}
