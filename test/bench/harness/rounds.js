/**
 * Starts and warms up each server once, and then measures each for one time slice in every round.
 */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { say } from "../../../scripts/setup/script.js";
import { ChildProcesses } from "./child-processes.js";
import { chooseCores } from "./cores.js";
import { startServerUnderTest } from "./server-under-test.js";
import { runPaced } from "./paced-run.js";
import { joinProfiles } from "./profile.js";

/**
 * V8's optimising compiler shares the core, and is still busy after several seconds at full load.
 */
const WARM_UP_MS = 10_000;

export async function runRounds(options) {
  const { servers, rooms, rounds, sliceMs, profile, paced } = options;
  const cores = chooseCores();
  const folder = mkdtempSync(join(tmpdir(), "battleship-bench-"));
  const children = new ChildProcesses();
  const profiles = profile ? [] : null;
  const results = [];
  try {
    for (const definition of servers) {
      say(`Starting and warming up ${definition.title}...`);
      const running = await startServerUnderTest(definition, { rooms, children, cores, folder });
      results.push({ ...definition, ...(await running.openRooms()), running, slices: [] });
      if (!paced) await running.slice(WARM_UP_MS);
    }
    if (paced) await runPaced(results, options, profiles);
    for (let round = 0; !paced && round < rounds; round++) {
      say(`Round ${round + 1} of ${rounds}...`);
      // The order alternates, so that a steady drift in the machine's speed favours no server.
      for (const { name, running, slices } of round % 2 ? results.toReversed() : results) {
        slices.push(await running.slice(sliceMs, name === "ours" ? profiles : null));
      }
    }
  } finally {
    await children.stop();
    rmSync(folder, { recursive: true, force: true });
  }
  if (profiles) {
    writeFileSync("bench.cpuprofile", JSON.stringify(joinProfiles(profiles)));
    say(`Wrote ${resolve("bench.cpuprofile")}`);
  }
  return { results, cores };
}
