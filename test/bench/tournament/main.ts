/** `npm run bench:tournament -- [FORMAT…] [--entrants N]`: each on a new node, with the default limits. */
import { parseArgs } from "node:util";
import { startNode } from "../../support/node-process.ts";
import { startPostgres } from "../../support/postgres.ts";
import { startRedis } from "../../support/redis.ts";
import { besideBystander } from "../fairness/beside-bystander.ts";
import { times } from "../fairness/clients.ts";
import { cpuMsOf } from "../harness/cores.js";
import { connectFrom, FLEET, playAlong, RULES } from "./clients.ts";

const EVENTS = { arena: { minutes: 0.5 }, swiss: { rounds: 3 }, race: {} };
/** They come a class at a time, each class from one address and all at once. */
const CLASS_SIZE = 250;
const THINK_MS = 1000;
const GIVE_UP_MS = 480_000;

async function inClasses(url, count, network, arrive) {
  const clients = [];
  while (clients.length < count) {
    const address = `${network}.${clients.length / CLASS_SIZE + 1}`;
    const size = Math.min(CLASS_SIZE, count - clients.length);
    const arrived = await times(size, () => connectFrom(url, address));
    await Promise.all(arrived.map((client, index) => arrive(client, clients.length + index)));
    clients.push(...arrived);
  }
  return clients;
}

/** The node's CPU time in the work, and what a bystander waited. */
function measure(node, work) {
  return besideBystander(node, async () => {
    const before = cpuMsOf(node.pid);
    const figures = await work();
    return { ...figures, nodeCpuSeconds: Math.round((cpuMsOf(node.pid) - before) / 100) / 10 };
  });
}

async function runEvent(node, format, entrantCount) {
  const { url } = node;
  const host = await connectFrom(url, "192.0.2.1");
  const options = { title: "Benchmark", format, rules: RULES, ...EVENTS[format] };
  const { code: tournament } = (await host.must("tournament:create", options)).tournament;
  if (format === "race") await host.must("tournament:place", { tournament, ...FLEET });

  let [entrants, followers] = [[], []];
  const entry = await measure(node, async () => {
    entrants = await inClasses(url, entrantCount, "198.51.100", (client, number) => {
      playAlong(client, { misses: number % 4, thinkMs: THINK_MS });
      return client.must("tournament:join", { tournament, name: `Entrant ${number}` });
    });
    followers = await inClasses(url, 2 * entrantCount, "203.0.113", (client) =>
      client.must("tournament:watch", { tournament }),
    );
  });
  console.log(format, "entry", JSON.stringify(entry));

  const everyone = [host, ...entrants, ...followers];
  const play = await measure(node, async () => {
    await host.must("tournament:start", { tournament });
    await Promise.all(everyone.map(({ ended }) => ended));
    const { viewBytes } = followers[0];
    return { viewsSent: viewBytes.length, largestViewBytes: Math.max(...viewBytes) };
  });
  const rows = [];
  while (rows.length < entrantCount) {
    const page = await fetch(`${url}/api/tournaments/${tournament}?standings=${rows.length}`);
    rows.push(...(await page.json()).standings);
  }
  const { gameCount } = (await host.must("tournament:watch", { tournament })).tournament;
  const leastGames = format === "swiss" ? EVENTS.swiss.rounds : 1;
  const missedOut = rows.filter(
    ({ status, games, byes }) => status !== "active" || games + byes < leastGames,
  ).length;
  console.log(format, "play", JSON.stringify({ gameCount, missedOut, ...play }));
  for (const client of everyone) client.close();
  if (missedOut > 0) process.exitCode = 1;
}

const { values, positionals } = parseArgs({
  options: { entrants: { type: "string", default: "1000" } },
  allowPositionals: true,
});
const [entrants, formats] = [Number(values.entrants), Object.keys(EVENTS)];
const isCount = Number.isInteger(entrants) && entrants >= 2 && entrants <= 2000;
if (!isCount || positionals.some((format) => !formats.includes(format))) {
  console.error(`Usage: npm run bench:tournament -- [${formats.join("|")}…] [--entrants 2..2000]`);
  process.exit(2);
}

const [redis, postgres] = await Promise.all([startRedis(), startPostgres({ fsync: "on" })]);
try {
  for (const format of positionals.length > 0 ? positionals : formats) {
    const database = await postgres.createDatabase();
    const args = ["--trust-proxy", "1", "--key-prefix", format, "--database", database];
    const node = await startNode({ redis: redis.url, args });
    const timer = setTimeout(() => {
      throw new Error(`The ${format} did not end.`);
    }, GIVE_UP_MS);
    await runEvent(node, format, entrants);
    clearTimeout(timer);
    await node.stop();
  }
} finally {
  await Promise.all([redis.stop(), postgres.stop()]);
}
