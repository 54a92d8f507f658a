/** Tournaments of every format on three nodes, Redis and PostgreSQL, through a seeded series of faults. */
import { randomInt } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { pick, seededRandom, shuffled } from "../../../shared/game/random.ts";
import { startNode } from "../../support/node-process.ts";
import { startPostgres } from "../../support/postgres.ts";
import { startRedis } from "../../support/redis.ts";
import { POSTGRES_OUTAGES } from "../database/outages.ts";
import { startLoadBalancer } from "../deployment/load-balancer.ts";
import { auditTournament } from "./auditor.ts";
import { enterTournament, readTournament } from "./entrants.ts";

const seed = Number(process.env.FAULT_SEED ?? randomInt(2 ** 31));
/** The clock for placing is three turns. Every outage is longer, so that it would cost a game. */
const TURN_SECONDS = 5;
const OUTAGE_MS = 3 * TURN_SECONDS * 1000 + 2000;
const TIMED = { rules: { turnSeconds: TURN_SECONDS }, thinkMs: 60 };
const EVENTS = [
  { format: "arena", entrants: 5, minutes: 0.4, ...TIMED },
  { format: "swiss", entrants: 7, rounds: 3, ...TIMED },
  { format: "knockout", entrants: 6, ...TIMED },
  { format: "round-robin", entrants: 4, ...TIMED },
  { format: "race", entrants: 6, minutes: 2, ...TIMED, thinkMs: 400 },
];

/** After these an arena must have been given the time back. */
const OUTAGES = ["all nodes killed", "Redis killed", "the database killed"];

const FAULTS = {
  async "a node killed"({ nodes }, random) {
    const node = pick(nodes, random);
    await node.end();
    await node.start();
  },
  async "all nodes killed"({ nodes }) {
    await Promise.all(nodes.map((node) => node.end()));
    await sleep(OUTAGE_MS);
    await Promise.all(nodes.map((node) => node.start()));
  },
  async "a node frozen"({ nodes }, random) {
    const node = pick(nodes, random);
    node.isUp = false;
    await node.kill("SIGSTOP");
    await sleep(OUTAGE_MS);
    await node.kill("SIGCONT");
    node.isUp = true;
  },
  async "Redis killed"({ redis }) {
    await redis.kill("SIGKILL");
    await sleep(OUTAGE_MS);
    await redis.start();
  },
  async "the database killed"(deployment) {
    const restore = await POSTGRES_OUTAGES.killed(deployment);
    await sleep(OUTAGE_MS);
    await restore();
  },
};

async function deploy() {
  const [redis, postgres] = await Promise.all([
    startRedis({ appendfsync: "always" }),
    startPostgres(),
  ]);
  const args = ["--database", await postgres.createDatabase(), "--key-prefix", "cup"];
  const outputs = [];
  const nodes = [0, 1, 2].map(() => {
    const node = {
      ...{ port: undefined, kill: undefined, isUp: false },
      async start() {
        const child = await startNode({ redis: redis.url, port: node.port, args });
        outputs.push(child.output);
        Object.assign(node, child, { isUp: true });
      },
      end() {
        node.isUp = false;
        return node.kill?.("SIGKILL");
      },
    };
    return node;
  });
  onTestFinished(async () => {
    await Promise.all([...nodes.map((node) => node.end()), redis.stop(), postgres.stop()]);
  });
  await Promise.all(nodes.map((node) => node.start()));
  const balancer = await startLoadBalancer(nodes, seed);
  onTestFinished(balancer.stop);
  const errors = () =>
    outputs.flatMap((output) => output().match(/^.*"level":(50|60|"error"|"fatal").*$/gm) ?? []);
  return { redis, postgres, nodes, url: balancer.url, errors };
}

/** From the store, so that a room of which nobody was told is audited too. */
async function roomsOf(redis, code) {
  const rooms = [];
  for (const key of await redis.send("keys", "cup:{*}:log")) {
    if ((await redis.send("lindex", key, 0)).includes(code)) rooms.push(/\{(.+)\}/.exec(key)[1]);
  }
  return rooms;
}

test(`tournaments survive random faults (FAULT_SEED=${seed})`, async () => {
  const random = seededRandom(seed);
  const deployment = await deploy();
  const { url, redis } = deployment;
  const all = [];
  const earliestEnds = new Map();
  for (const name of shuffled(Object.keys(FAULTS), random)) {
    // A new one of each format meets each fault, beside those that are still running.
    const events = await Promise.all(
      EVENTS.map((event) => enterTournament(url, { ...event, seed: random(2 ** 30) })),
    );
    all.push(...events);
    const started = events.map(({ hosted }) => sleep(random(3000)).then(() => hosted.start()));
    await sleep(1000 + random(5000));
    const running = all.filter(({ hosted }) => hosted.view.phase === "running").length;
    console.log(`${name}, with ${running} tournaments running`);
    const [arena] = events;
    if (OUTAGES.includes(name) && arena.hosted.view.endsAt > Date.now() + 1000) {
      earliestEnds.set(arena.hosted.code, arena.hosted.view.endsAt + OUTAGE_MS - 1000);
    }
    await FAULTS[name](deployment, random);
    await Promise.all(started);
  }
  await Promise.all(all.map(({ played }) => played));

  const problems = [];
  let [games, rooms] = [0, 0];
  for (const { hosted } of all) {
    const codes = await roomsOf(redis, hosted.code);
    // A race's rooms are revealed after its end, and a room that nobody came to has a clock to run out.
    const read = () => readTournament(url, hosted.code, codes);
    const { view, records } = await vi.waitFor(read, { timeout: 60_000, interval: 1000 });
    problems.push(...auditTournament(view, records).map((text) => `${view.format}: ${text}`));
    if (view.endsAt < earliestEnds.get(view.code)) problems.push("An outage shortened an arena.");
    [games, rooms] = [games + view.games.length, rooms + records.length];
  }
  console.log(`${all.length} tournaments, ${games} games, ${rooms} rooms`);
  expect([...problems, ...deployment.errors()]).toEqual([]);
});
