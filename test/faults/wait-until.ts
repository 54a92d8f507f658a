/** Polls for a state that no event announces. The time-out only catches a hang. */
import { setTimeout as sleep } from "node:timers/promises";

const TIMEOUT_MS = 45_000;

/**
 * `what` may be a function, to describe the state at the time-out. The time starts again whenever
 * `progress` gives a new value, so a game that is only slow is not taken for a hang.
 */
export async function waitUntil(what, condition, progress = () => 0) {
  let [reached, reachedAt] = [progress(), Date.now()];
  for (; Date.now() < reachedAt + TIMEOUT_MS; await sleep(20)) {
    const value = await condition();
    if (value) return value;
    if (progress() !== reached) [reached, reachedAt] = [progress(), Date.now()];
  }
  throw new Error(`Timed out waiting until ${typeof what === "function" ? what() : what}.`);
}
