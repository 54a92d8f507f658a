/** The short run, in `npm test`, on one Redis and on a Cluster. */
import { expect, test } from "vitest";
import { chooseSeed, runWithFaults } from "./run-with-faults.ts";

const plan = { seed: chooseSeed(), concurrentGames: 12, minGames: 20, freezesMs: [2500] };
const onceEach = (...kinds) => Object.fromEntries(kinds.map((kind) => [kind, 1]));
const TIMEOUT_MS = 300_000;

test.concurrent(
  "no fault of a node or of a durable Redis loses or doubles a shot",
  async () => {
    const faults = onceEach(
      ...["node killed", "node frozen", "rolling restart", "Redis killed", "Redis frozen"],
      ...["subscriber cut", "reply lost", "scripts flushed", "out of memory"],
    );
    const { findings, lostRooms, outages } = await runWithFaults({
      ...plan,
      mode: "single",
      faults,
    });

    expect({ findings, lostRooms }).toEqual({ findings: [], lostRooms: 0 });
    expect(new Set(outages.map(({ kind }) => kind))).toEqual(new Set(["killed", "frozen"]));
  },
  TIMEOUT_MS,
);

test.concurrent(
  "a Cluster loses only what a crashed master had not replicated",
  async () => {
    const faults = onceEach("subscriber cut", "slots moved", "planned failover", "crash failover");
    const { findings, losses } = await runWithFaults({ ...plan, mode: "cluster", faults });

    expect(findings).toEqual([]);
    expect(losses.some(({ lostShots }) => lostShots > 0)).toBe(true);
    expect(losses.some(({ undoneReveals }) => undoneReveals > 0)).toBe(true);
  },
  TIMEOUT_MS,
);
