/** The order of a run: start and warm up each contestant once, and then take turns. */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { say } from "../../../scripts/setup/script.js";
import { Children } from "./children.js";
import { chooseCores } from "./cores.js";
import { enter } from "./entrant.js";
import { joinProfiles } from "./profile.js";

/** The compiler, which shares the core, is still at work several seconds into a flat-out run. */
const WARM_UP_MS = 10_000;

export async function compete({ contestants, rooms, rounds, sliceMs, profile }) {
  const cores = chooseCores();
  const folder = mkdtempSync(join(tmpdir(), "battleship-bench-"));
  const children = new Children();
  const profiles = profile ? [] : null;
  const results = [];
  try {
    for (const contestant of contestants) {
      say(`Starting and warming up ${contestant.title}...`);
      const entrant = await enter(contestant, { rooms, children, cores, folder });
      results.push({ ...contestant, ...(await entrant.fill()), entrant, slices: [] });
      await entrant.slice(WARM_UP_MS);
    }
    for (let round = 0; round < rounds; round++) {
      say(`Round ${round + 1} of ${rounds}...`);
      // Back and forth, so that a steady drift favours nobody.
      for (const { name, entrant, slices } of round % 2 ? results.toReversed() : results) {
        slices.push(await entrant.slice(sliceMs, name === "ours" ? profiles : null));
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
