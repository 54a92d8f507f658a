/** A few games through each of some faults once. */
import { chooseSeed, runWithFaults } from "./run-with-faults.ts";

export const SHORT_RUN_TIMEOUT_MS = 300_000;

export function runBriefly(mode, kinds) {
  const faults = Object.fromEntries(kinds.map((kind) => [kind, 1]));
  const size = { concurrentGames: 12, minGames: 20, freezesMs: [2500] };
  return runWithFaults({ seed: chooseSeed(), mode, faults, ...size });
}
