/** `--paced`: many rooms at a person's pace, then idle, and then through a restart. */
import { setTimeout as sleep } from "node:timers/promises";
import { say } from "../../../scripts/setup/script.js";

export const PACE_MS = 2000;
const WARM_UP_MS = 6000;
/** Whole numbers of both ping intervals: ours of 15 s, and socket.io's usual 25 s. */
const IDLE_MS = 75_000;

/** Adds `slices`, `idleShare` and `restart` to each result. */
export async function runPaced(results, { rounds, sliceMs, parts }, profiles) {
  if (parts.includes("shots")) {
    for (const { running } of results) await running.pacedSlice(WARM_UP_MS);
    for (let round = 0; round < rounds; round++) {
      say(`Round ${round + 1} of ${rounds}...`);
      for (const { name, running, slices } of round % 2 ? results.toReversed() : results) {
        slices.push(await running.pacedSlice(sliceMs, name === "ours" ? profiles : null));
      }
    }
  }
  if (parts.includes("idle")) {
    say("Idle...");
    await Promise.all(
      results.map(async (result) => {
        const idle = () => sleep(IDLE_MS);
        const { nodeMs, redisMs } = await result.running.costOf(
          idle,
          result.name === "ours" && parts.join() === "idle" ? profiles : null,
        );
        result.idleShare = (nodeMs + redisMs) / IDLE_MS;
      }),
    );
  }
  if (!parts.includes("restart")) return;
  // Colyseus keeps its rooms in memory alone, so it has none to come back to.
  for (const result of results.filter(({ client }) => client === "battleship")) {
    say(`Restarting ${result.title}...`);
    result.restart = await result.running.restart(
      result.name === "ours" && !parts.includes("shots") ? profiles : null,
    );
  }
}
