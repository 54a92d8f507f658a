/** The long run, on one Redis, Sentinel and a Cluster at once. `FAULT_SEED=N` repeats an earlier one. */
import { expect, test } from "vitest";
import { chooseSeed, runWithFaults } from "./run-with-faults.ts";

const FAULTS_BY_MODE = {
  single: {
    "node killed": 11,
    "node frozen": 8,
    "rolling restart": 6,
    "Redis killed": 9,
    "Redis frozen": 5,
    "Redis killed for long": 1,
    "Redis frozen for long": 1,
    "subscriber cut": 15,
    "reply lost": 18,
    "scripts flushed": 9,
    "out of memory": 12,
  },
  sentinel: {
    "node killed": 3,
    "rolling restart": 1,
    "Sentinel killed": 2,
    "planned failover by Sentinel": 3,
    "crash with one replica behind": 4,
    "crash with both replicas behind": 4,
  },
  cluster: {
    "node killed": 6,
    "node frozen": 3,
    "rolling restart": 3,
    "subscriber cut": 6,
    "scripts flushed": 6,
    "slots moved": 15,
    "planned failover": 12,
    "crash failover": 9,
  },
};

const sum = (items, read) => items.reduce((total, item) => total + read(item), 0);
const mebibytes = (bytes) => Math.round(bytes / 2 ** 20);

test("1,000 games pass the audit after 100 faults", async () => {
  const [seed, startedAt] = [chooseSeed(), Date.now()];
  console.log(`To repeat this run: FAULT_SEED=${seed} npm run test:faults`);
  const running = Object.entries(FAULTS_BY_MODE).map(([mode, faults]) => {
    const onFault = (kind, ms) => console.log(`${mode}: ${kind}, over in ${ms} ms`);
    const plan = { concurrentGames: 14, minGames: 520, freezesMs: [1000, 2500, 8000] };
    return runWithFaults({ ...plan, mode, seed, faults, onFault });
  });
  // Wait for all even if one fails, so that each can stop its own processes.
  await Promise.allSettled(running);
  const runs = await Promise.all(running);

  const [faults, losses, outages] = ["faults", "losses", "outages"].map((name) =>
    runs.flatMap((run) => run[name]),
  );
  const figures = {
    seed,
    games: sum(runs, (run) => run.logs.size),
    shots: sum(runs, (run) => run.shots),
    autoShots: sum(runs, (run) => run.autoShots),
    faults: faults.length,
    shotsLostInCrashes: sum(losses, (loss) => loss.lostShots),
    roomsLostInCrashes: sum(runs, (run) => run.lostRooms),
    undoneReveals: sum(losses, (loss) => loss.undoneReveals),
    longestMsToUnavailable: Math.max(...outages.map(({ longestMs }) => longestMs)),
    seconds: Math.round((Date.now() - startedAt) / 1000),
  };
  console.table(
    Object.fromEntries(
      faults.toSorted().map((kind) => [kind, sum(faults, (each) => Number(each === kind))]),
    ),
  );
  console.table(
    outages.map(({ bytesBefore, bytesAfter, ...outage }) => {
      return { ...outage, mibBefore: mebibytes(bytesBefore), mibAfter: mebibytes(bytesAfter) };
    }),
  );
  console.table(figures);

  expect(figures.games).toBeGreaterThanOrEqual(1000);
  expect(figures.faults).toBeGreaterThanOrEqual(100);
  expect(figures.shotsLostInCrashes).toBeGreaterThan(0);
  expect(figures.longestMsToUnavailable).toBeLessThan(5000);
});
