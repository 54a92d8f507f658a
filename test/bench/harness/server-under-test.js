/** Starts and measures one server, with its clients and its Redis if it uses one. */
import { execFileSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "../../../scripts/setup/project.js";
import { findRedis } from "../../../scripts/tools.js";
import { freePort } from "./child-processes.js";
import { cpuMsOf, HAS_SCHEDSTAT, pin } from "./cores.js";
import { PACE_MS } from "./paced-run.js";

const BENCH = join(ROOT, "test", "bench");
const INSTRUMENTATION_FLAGS = [
  "--expose-gc",
  "--import",
  new URL("instrumentation.js", import.meta.url).href,
];
/** As the load tester's: a pause of the clients would count as the server's latency. */
const CLIENT_FLAGS = ["--no-memory-reducer", "--heap-growing-percent=600"];
/** Memory is compared at the same point of every game. */
export const MEMORY_MEASURED_AT_SHOT = 10;

async function startRedis(title, children, folder) {
  const port = await freePort();
  const settings = {
    ...{ port, bind: "127.0.0.1", dir: mkdtempSync(join(folder, "redis-")), save: "" },
    // A rewrite runs in a fork, whose CPU is not counted and which would disturb the next slice.
    ...{ appendonly: "yes", appendfsync: "everysec", "auto-aof-rewrite-percentage": 0 },
  };
  const args = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]);
  const command = [findRedis(), ...args];
  const { pid } = await children.start(`The Redis of ${title}`, command, /ready to accept/i);
  function info(field) {
    const cli = join(dirname(findRedis()), "redis-cli");
    const text = execFileSync(cli, ["-p", String(port), "info"], { timeout: 30_000 });
    return Number(new RegExp(`^${field}:(.+)`, "m").exec(text)[1]);
  }
  return { pid, url: `redis://127.0.0.1:${port}`, info };
}

function serverArguments(name, port, folder, redisUrl = "") {
  if (name !== "ours") return [join(BENCH, "servers", `${name}.js`), port, redisUrl];
  const flags = ["--host", "127.0.0.1", "--port", port, "--redis", redisUrl];
  flags.push("--database", `sqlite:${join(folder, "bench.sqlite")}`);
  return [join(ROOT, "dist", "bin", "battleship.js"), "serve", ...flags, "--rate-limits", "off"];
}

export async function startServerUnderTest(definition, { rooms, children, cores, folder }) {
  const { name, title } = definition;
  const redis = definition.redis ? await startRedis(title, children, folder) : null;
  const port = String(await freePort());
  const command = [
    process.execPath,
    ...INSTRUMENTATION_FLAGS,
    ...serverArguments(name, port, folder, redis?.url),
  ];
  const startServer = () => children.start(`The server of ${title}`, command, /Local: /);
  let server = await startServer();
  const clients = await children.start(
    `The clients of ${title}`,
    [
      process.execPath,
      ...CLIENT_FLAGS,
      join(BENCH, "clients", "main.js"),
      name,
      port,
      String(rooms),
    ],
    /Ready/,
  );

  function moveTo(serverCore, clientsCore) {
    pin(server.pid, serverCore);
    if (redis) pin(redis.pid, serverCore);
    pin(clients.pid, clientsCore);
  }

  async function readCpu() {
    if (HAS_SCHEDSTAT) return [server, redis].map((child) => (child ? cpuMsOf(child.pid) : 0));
    const redisSeconds = redis ? redis.info("used_cpu_sys") + redis.info("used_cpu_user") : 0;
    return [await server.request("cpuMs"), redisSeconds * 1000];
  }

  const measureMemory = async () => [
    await server.request("measureMemory"),
    redis?.info("used_memory") ?? 0,
  ];

  /** What `work` gives, with the CPU that the server and Redis have used meanwhile. */
  async function costOf(work, profiles = null) {
    if (profiles) await server.request("startProfile");
    const before = await readCpu();
    const done = await work();
    const [nodeMs, redisMs] = (await readCpu()).map((ms, i) => ms - before[i]);
    if (profiles) profiles.push(await server.request("stopProfile"));
    return { ...done, nodeMs, redisMs };
  }

  /** Its heartbeats and late garbage collections must stay off the core that is being measured. */
  async function onItsCores(work) {
    moveTo(cores?.server, cores?.clients);
    const done = await work();
    moveTo(cores?.idle, cores?.idle);
    return done;
  }

  return {
    costOf,

    /** Opens the rooms, and gives the bytes that one takes with its three connections. */
    async openRooms() {
      const before = await measureMemory();
      await clients.request("startGames");
      await clients.request("play", { untilShot: MEMORY_MEASURED_AT_SHOT });
      const [nodeBytes, redisBytes] = (await measureMemory()).map(
        (n, i) => (n - before[i]) / rooms,
      );
      moveTo(cores?.idle, cores?.idle);
      return { nodeBytes, redisBytes };
    },

    /** Fires for `lengthMs`. The time and CPU that it takes to start new games are not counted. */
    slice: (lengthMs, profiles = null) =>
      onItsCores(async () => {
        const total = { shots: 0, wallMs: 0, nodeMs: 0, redisMs: 0, clientsMs: 0 };
        while (total.wallMs < lengthMs) {
          await clients.request("startGames");
          const play = () => clients.request("play", { forMs: lengthMs - total.wallMs });
          for (const [key, n] of Object.entries(await costOf(play, profiles))) total[key] += n;
        }
        return total;
      }),

    pacedSlice: (forMs, profiles = null) =>
      onItsCores(() =>
        costOf(() => clients.request("pace", { forMs, everyMs: PACE_MS }), profiles),
      ),

    /** Timed from when the new server listens. Each room fires again as soon as its players are back. */
    restart: (profiles = null) =>
      onItsCores(async () => {
        await clients.request("expectRestart");
        await server.kill();
        server = await startServer();
        pin(server.pid, cores?.server);
        return costOf(() => clients.request("comeBack", { everyMs: PACE_MS }), profiles);
      }),
  };
}
