/** Lets one process at a time install or build. It guards the install, so it can use no library. */
import { randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { say } from "./script.js";

const CLAIM_EXPIRES_MS = 10_000;

/** @param {string} root @param {() => Promise<void>} work */
export async function withLock(root, work) {
  const folder = join(root, "dist/.build/lock");
  const own = join(folder, randomUUID());
  const claim = () => writeFileSync(own, "held");
  mkdirSync(folder, { recursive: true });
  // Each process writes a claim, and goes ahead only if it then sees no other.
  for (let tries = 1; ; tries++) {
    claim();
    if (readdirSync(folder).filter((name) => keepIfLive(join(folder, name))).length <= 1) break;
    rmSync(own, { force: true });
    if (tries === 5) say("Waiting for another build to finish...");
    await sleep(50 + Math.random() * 200);
  }
  const renewal = setInterval(claim, CLAIM_EXPIRES_MS / 10);
  await work().finally(() => {
    clearInterval(renewal);
    rmSync(own, { force: true });
  });
}

/** Deletes the claim of a process that was killed. @param {string} claim */
function keepIfLive(claim) {
  const stats = statSync(claim, { throwIfNoEntry: false });
  const isLive = stats !== undefined && Date.now() - stats.mtimeMs < CLAIM_EXPIRES_MS;
  if (stats && !isLive) rmSync(claim, { force: true });
  return isLive;
}
