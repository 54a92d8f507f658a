/** Polls for a state that no event announces. The time-out only catches a hang. */
import { setTimeout as sleep } from "node:timers/promises";

const TIMEOUT_MS = 45_000;

/** `what` may be a function, to describe the state at the time-out. */
export async function waitUntil(what, condition) {
  for (const giveUpAt = Date.now() + TIMEOUT_MS; Date.now() < giveUpAt; await sleep(20)) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`Timed out waiting until ${typeof what === "function" ? what() : what}.`);
}
