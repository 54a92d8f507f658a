/** Rated games among a few accounts on three nodes, through a seeded series of faults. */
import { randomInt } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { pick, seededRandom, shuffled } from "../../../shared/game/random.ts";
import { deploy, PATIENCE } from "./deployment.ts";
import { POSTGRES_OUTAGES } from "./outages.ts";
import { newAccount, startGame } from "./players.ts";
import { STEPS } from "./steps.ts";

const seed = Number(process.env.FAULT_SEED ?? randomInt(2 ** 31));
const [ACCOUNTS, GAMES_PER_FAULT] = [12, 30];

/** Each is set up before its games end, and strikes when a node reaches its step. */
const FAULTS = {
  ...Object.fromEntries(
    Object.entries(STEPS).map(([name, step]) => [`node killed ${name}`, killAt(step)]),
  ),
  ...Object.fromEntries(
    Object.entries(POSTGRES_OUTAGES).map(([name, begin]) => [`database ${name}`, outage(begin)]),
  ),
  async "node frozen in the transaction"({ nodes }) {
    const node = await firstAt(nodes, STEPS["inside the transaction"]);
    await node.kill("SIGSTOP");
    // Longer than a job's lease.
    await sleep(12_000);
    await node.kill("SIGCONT");
  },
};

async function firstAt(nodes, { statement }) {
  const held = nodes.map((node) => node.proxy.hold(statement).then(() => node));
  const node = await Promise.race(held);
  for (const { proxy } of nodes) proxy.stopHolding();
  return node;
}

function killAt(step) {
  return async ({ nodes }) => {
    const node = await firstAt(nodes, step);
    await node.kill("SIGKILL");
    await node.start();
  };
}

/** It begins in the middle of a transaction. */
function outage(begin) {
  return async (deployment, durationMs) => {
    await firstAt(deployment.nodes, STEPS["inside the transaction"]);
    const restore = await begin(deployment);
    await sleep(durationMs);
    await restore();
  };
}

test(`every game is rated once through random faults (FAULT_SEED=${seed})`, async () => {
  const random = seededRandom(seed);
  const deployment = await deploy("PostgreSQL", 3);
  const accounts = await Promise.all(
    Array.from({ length: ACCOUNTS }, (_, n) => newAccount(deployment.nodes[n % 3].url)),
  );
  // Each pair in turn, so that none comes near its daily cap.
  const pairs = shuffled(
    accounts.flatMap((host, n) => accounts.slice(0, n).map((guest) => [host, guest])),
    random,
  );
  const played = [];
  for (const name of shuffled(Object.keys(FAULTS), random)) {
    const games = await Promise.all(
      Array.from({ length: GAMES_PER_FAULT }, (_, n) => {
        const options = { listed: random(2) === 0, shots: 2 + random(4) };
        return startGame(pairs[(played.length + n) % pairs.length], options);
      }),
    );
    await Promise.all([
      FAULTS[name](deployment, pick([500, 3000, 8000], random)),
      ...games.map((game) => {
        const seat = random(2);
        return sleep(random(4000))
          .then(() => game.resign(seat))
          .then(game.leave);
      }),
    ]);
    played.push(...games);
    console.log(`${played.length} games: ${name}`);
  }
  const archived = deployment.database.selectFrom("games").select("id");
  await expect.poll(async () => (await archived.execute()).length, PATIENCE).toBe(played.length);
  const views = [];
  for (const game of played) views.push(await game.outcome());
  await deployment.audit(views);
});
