/** Nodes and a Redis on one core, `battleship load` on the other, and what each of them spends. */
import { execFileSync, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { cleanEnv, COMMAND, startNode } from "../../support/node-process.ts";
import { supervise } from "../../support/processes.ts";
import { startRedis } from "../../support/redis.ts";

export const LOAD_TOKEN = "capacity";
const MICROSECONDS_A_TICK = 10_000;

function pin(process, core) {
  execFileSync("taskset", [
    "--all-tasks",
    "--cpu-list",
    "--pid",
    String(core),
    String(process.pid),
  ]);
  return process;
}

function cpuMicroseconds({ pid }) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return (Number(fields[11]) + Number(fields[12])) * MICROSECONDS_A_TICK;
}

export function residentKb({ pid }) {
  return Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]);
}

export async function withRig(nodeCount, use) {
  // Any clients that this process holds must stay off the nodes' core too.
  pin(process, 1);
  const redis = pin(await startRedis(), 0);
  const args = ["--load-token", LOAD_TOKEN, "--metrics-port", "0"];
  const start = async (port) => pin(await startNode({ redis: redis.url, port, args }), 0);
  const nodes = [];
  for (let i = 0; i < nodeCount; i++) nodes.push(await start());

  async function metric(node, name) {
    const [, url] = await node.waitFor(/Metrics: (\S+?)"/);
    const text = await (await fetch(url)).text();
    return Number(new RegExp(`^${name} (\\S+)`, "m").exec(text)[1]);
  }

  async function counters() {
    const shots = await Promise.all(nodes.map((node) => metric(node, "battleship_shots_total")));
    const stats = await redis.send("INFO", "stats");
    return {
      shots: shots.reduce((a, b) => a + b),
      nodeCpu: nodes.map(cpuMicroseconds).reduce((a, b) => a + b),
      redisCpu: cpuMicroseconds(redis),
      redisCommands: Number(/total_commands_processed:(\d+)/.exec(stats)[1]),
    };
  }

  const rig = {
    nodes,
    metric,

    async killAndRestart() {
      await nodes[0].kill("SIGKILL");
      nodes[0] = await start(nodes[0].port);
    },

    /** What a shot costs on average while `wait` lasts. */
    async costDuring(wait) {
      const before = await counters();
      await wait;
      const after = await counters();
      const perShot = (name) => (after[name] - before[name]) / (after.shots - before.shots);
      return {
        nodeMicrosecondsAShot: Math.round(perShot("nodeCpu")),
        redisMicrosecondsAShot: Math.round(perShot("redisCpu")),
        redisCommandsAShot: Number(perShot("redisCommands").toFixed(1)),
      };
    },

    /** Runs `meanwhile` from the end of the ramp-up, and joins its figures to the tester's. */
    async load(flags, meanwhile = async () => ({})) {
      const given = Object.entries(flags).flatMap(([name, value]) => [`--${name}`, String(value)]);
      const command = [COMMAND, "load", ...nodes.map((node) => node.url), ...given, "--json"];
      const child = spawn(process.execPath, command, { env: cleanEnv({ LOAD_TOKEN }) });
      let [json, progress] = ["", ""];
      const tester = pin(supervise(child), 1);
      child.stdout.on("data", (text) => (json += text));
      await new Promise((resolve, reject) => {
        child.stderr.on("data", (text) => (progress += text).includes("Measuring") && resolve());
        void tester.exited.then(() => reject(new Error(tester.output())));
      });
      const own = await meanwhile();
      await tester.exited;
      const result = JSON.parse(json);
      delete result.timeline;
      return { ...result, ...own };
    },
  };

  try {
    return await use(rig);
  } finally {
    await Promise.all([redis, ...nodes].map((each) => each.stop()));
  }
}
