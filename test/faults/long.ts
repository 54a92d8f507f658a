/**
 * The long run, on four deployments at once. `FAULT_SEED=N` repeats an earlier one, and
 * `FAULT_GAMES=N` goes on until that many games have met one fault for every 20. After
 * `FAULT_MINUTES` it audits and reports what it has, and fails if that is too little.
 * `FAULT_DEPLOYMENT=NAME` runs one deployment alone, which suits a small or busy machine.
 */
import { expect, test } from "vitest";
import { chooseSeed, runWithFaults } from "./run-with-faults.ts";

const GAMES_PER_FAULT = 20;
/** For the last faults and games to end, and for the audit. */
const WIND_DOWN_MS = 10 * 60_000;

/** One round of each deployment. */
const ROUNDS = {
  single: {
    mode: "single",
    faults: {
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
  },
  cluster: {
    mode: "cluster",
    faults: {
      "node killed": 6,
      "node frozen": 3,
      "rolling restart": 3,
      "subscriber cut": 6,
      "scripts flushed": 6,
      "slots moved": 15,
      "planned failover": 12,
      "crash failover": 9,
    },
  },
  "cluster-waiting": {
    mode: "cluster",
    waitReplicas: 1,
    faults: {
      "node killed": 4,
      "node frozen": 2,
      "subscriber cut": 6,
      "scripts flushed": 6,
      "slots moved": 8,
      "planned failover": 6,
      "crash with the replica in step": 6,
      "crash with the replica behind": 8,
    },
  },
  "sentinel-waiting": {
    mode: "sentinel",
    waitReplicas: 1,
    faults: {
      "node killed": 4,
      "node frozen": 2,
      "rolling restart": 1,
      "scripts flushed": 6,
      "Sentinel killed": 3,
      "planned failover by Sentinel": 3,
      "crash with both replicas in step": 4,
      "crash with one replica behind": 5,
      "crash with both replicas behind": 5,
    },
  },
};

/** Small boards make most games short, so that many openings and endings meet a fault. */
const PLAY = {
  concurrentGames: 12,
  smallPercent: 95,
  minGames: 250,
  freezesMs: [1000, 2500, 8000],
};

const sum = (items, read) => items.reduce((total, item) => total + read(item), 0);
const most = (items, read) => Math.max(0, ...items.map(read));

function readSetting(name, { fallback, min, max }) {
  const value = Number(process.env[name] ?? fallback);
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw new Error(`${name} must be a whole number from ${min} to ${max}.`);
}

function chooseDeployments() {
  const [name, names] = [process.env.FAULT_DEPLOYMENT, Object.keys(ROUNDS)];
  if (name === undefined) return names;
  if (names.includes(name)) return [name];
  throw new Error(`FAULT_DEPLOYMENT must be one of ${names.join(", ")}.`);
}

/** The recordings of a round are dropped once it is audited, which bounds the run's memory. */
function summarize({ games, faults, losses, outages, shots, autoShots, computerGames, lostRooms }) {
  const counts = {
    rounds: 1,
    games: games.length,
    smallGames: games.filter(({ isSmall }) => isSmall).length,
    computerGames,
    shots,
    autoShots,
    faults: faults.length,
    lostShots: sum(losses, (loss) => loss.lostShots),
    lostRooms,
    undoneReveals: sum(losses, (loss) => loss.undoneReveals),
  };
  return { counts, faults, outages };
}

/** Each deployment plays a whole round, and then more, on new servers, until there are enough. */
async function playRounds(seed, wantedGames, stopAt) {
  const progress = { games: 0, faults: 0, hasFailed: false };
  const mustStop = () => progress.hasFailed || Date.now() >= stopAt;
  const isEnough = () =>
    mustStop() ||
    (progress.games >= wantedGames && progress.faults >= wantedGames / GAMES_PER_FAULT);

  async function keepPlaying(name) {
    const round = ROUNDS[name];
    const onGame = () => progress.games++;
    const onFault = (kind, ms) =>
      console.log(
        `${++progress.faults} faults, ${progress.games} games. ${name}: ${kind}, ${ms} ms`,
      );
    const played = [];
    do {
      const plan = { ...PLAY, ...round, seed: (seed + played.length) % 1e9, onGame, onFault };
      plan.isEnough = played.length > 0 ? isEnough : mustStop;
      const summary = summarize(await runWithFaults(plan));
      console.log(`${name}: a round passed the audit, ${JSON.stringify(summary.counts)}`);
      played.push({ name, ...summary });
    } while (!isEnough());
    return played;
  }

  const running = deployments.map(keepPlaying);
  // Wait for all even if one fails, so that each can stop its own processes.
  await Promise.all(running.map((each) => each.catch(() => (progress.hasFailed = true))));
  return (await Promise.all(running)).flat();
}

/** Prints and gives how often each thing was counted, by deployment and in all. */
function tabulate(rounds, countsOf) {
  const table = {};
  for (const round of rounds) {
    for (const [what, count] of countsOf(round)) {
      const row = (table[what] ??= { all: 0 });
      for (const column of ["all", round.name]) row[column] = (row[column] ?? 0) + count;
    }
  }
  console.table(table);
  return table;
}

const deployments = chooseDeployments();
const wantedGames = readSetting("FAULT_GAMES", { fallback: 1000, min: 1000, max: 100_000 });
const minutes = readSetting("FAULT_MINUTES", {
  fallback: Math.ceil(wantedGames / 50),
  min: 1,
  max: 2000,
});
const timeout = minutes * 60_000 + WIND_DOWN_MS;

test(`${wantedGames} games pass the audit`, { timeout }, async () => {
  const [seed, startedAt] = [chooseSeed(), Date.now()];
  console.log(`To repeat this run, add FAULT_SEED=${seed} to its settings.`);
  const rounds = await playRounds(seed, wantedGames, startedAt + minutes * 60_000);

  tabulate(rounds, ({ faults }) => faults.toSorted().map((kind) => [kind, 1]));
  const totals = tabulate(rounds, ({ counts }) => Object.entries(counts));
  const outages = rounds.flatMap((round) => round.outages);
  const figures = {
    outages: outages.length,
    longestMsToUnavailable: most(outages, ({ longestMs }) => longestMs),
    longestMsToResume: most(outages, ({ resumedMs }) => resumedMs),
    mostMibGainedInOutage: Math.round(most(outages, (o) => o.bytesAfter - o.bytesBefore) / 2 ** 20),
    seconds: Math.round((Date.now() - startedAt) / 1000),
  };
  console.table(figures);

  expect(totals.games.all).toBeGreaterThanOrEqual(wantedGames);
  expect(totals.faults.all).toBeGreaterThanOrEqual(wantedGames / GAMES_PER_FAULT);
  expect(totals.computerGames.all).toBeGreaterThan(0);
  // The crashes do lose shots where no replica is waited for, so they would show a loss elsewhere.
  if (deployments.includes("cluster")) expect(totals.lostShots.cluster).toBeGreaterThan(0);
  expect(figures.longestMsToUnavailable).toBeLessThan(5000);
});
