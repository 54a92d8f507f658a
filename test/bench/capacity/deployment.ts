/** Runs nodes and a Redis on one core and `battleship load` on the other, and measures them. */
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { cleanEnv, COMMAND, startNode } from "../../support/node-process.ts";
import { supervise } from "../../support/processes.ts";
import { startRedis } from "../../support/redis.ts";
import { startReplicated } from "../../support/replicas.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";
import { pin } from "../harness/cores.js";
import { median } from "../harness/report.js";

export const LOAD_TOKEN = "capacity";
const MICROSECONDS_PER_TICK = 10_000;

function pinned(child, core) {
  pin(child.pid, core);
  return child;
}

function cpuMicroseconds({ pid }) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return (Number(fields[11]) + Number(fields[12])) * MICROSECONDS_PER_TICK;
}

/** `field` is VmRSS for the present size, or VmHWM for the largest so far. */
export function residentKb({ pid }, field = "VmRSS") {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  return Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)[1]);
}

/** With `waitReplicas`, even 0, Redis has a replica, which shares its core. */
export async function withDeployment(nodeCount, use, { waitReplicas = undefined } = {}) {
  // Any clients that this process holds must stay off the nodes' core too.
  pin(process.pid, 1);
  const servers =
    waitReplicas === undefined ? [await startRedis()] : (await startReplicated()).servers;
  const [redis] = servers.map((server) => pinned(server, 0));
  const args = ["--load-token", LOAD_TOKEN, "--metrics-port", "0"];
  args.push("--wait-replicas", String(waitReplicas ?? 0));
  let removeFolder;
  const folder = temporaryFolder((remove) => (removeFolder = remove));
  args.push("--database", `sqlite:${join(folder, "capacity.sqlite")}`);
  const start = async (port) => pinned(await startNode({ redis: redis.url, port, args }), 0);
  const nodes = [];
  for (let i = 0; i < nodeCount; i++) nodes.push(await start());

  async function metric(node, name, whenAbsent = undefined) {
    const [, url] = await node.waitFor(/Metrics: (\S+?)"/);
    const text = await (await fetch(url)).text();
    const line = text.split("\n").find((each) => each.startsWith(`${name} `));
    if (line === undefined && whenAbsent === undefined)
      throw new Error(`The node has no metric ${name}.`);
    return line === undefined ? whenAbsent : Number(line.slice(name.length));
  }

  async function counters() {
    const total = async (...asked) =>
      (await Promise.all(nodes.map((node) => metric(node, ...asked)))).reduce((a, b) => a + b);
    const stats = await redis.send("INFO");
    return {
      shots: await total("battleship_shots_total"),
      majorGcs: await total('nodejs_gc_duration_seconds_count{kind="major"}', 0),
      redisRewrites: Number(/aof_rewrites:(\d+)/.exec(stats)[1]),
      nodeCpu: nodes.map(cpuMicroseconds).reduce((a, b) => a + b),
      redisCpu: cpuMicroseconds(redis),
      redisCommands: Number(/total_commands_processed:(\d+)/.exec(stats)[1]),
    };
  }

  const deployment = {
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
        nodeMicrosecondsPerShot: Math.round(perShot("nodeCpu")),
        redisMicrosecondsPerShot: Math.round(perShot("redisCpu")),
        redisCommandsPerShot: Number(perShot("redisCommands").toFixed(1)),
        majorGcs: after.majorGcs - before.majorGcs,
        redisRewrites: after.redisRewrites - before.redisRewrites,
      };
    },

    /** Runs `meanwhile` from the end of the ramp-up, and adds its figures to the load tester's. */
    async load(flags, meanwhile = async () => ({})) {
      const given = Object.entries(flags).map(([name, value]) =>
        value === true ? `--${name}` : `--${name}=${value}`,
      );
      const command = [COMMAND, "load", ...nodes.map((node) => node.url), ...given, "--json"];
      const child = spawn(process.execPath, command, { env: cleanEnv({ LOAD_TOKEN }) });
      let [json, progress] = ["", ""];
      const tester = pinned(supervise(child), 1);
      child.stdout.on("data", (text) => (json += text));
      await new Promise((resolve, reject) => {
        child.stderr.on("data", (text) => (progress += text).includes("Measuring") && resolve());
        void tester.exited.then(() => reject(new Error(tester.output())));
      });
      const own = await meanwhile();
      await tester.exited;
      const { timeline, ...result } = JSON.parse(json);
      for (const detail of ["rampUpTimeline", "stages", "kinds"]) delete result[detail];
      const p99s = timeline.flatMap(({ latencyMs }) => latencyMs.p99 ?? []);
      const bySecond = {
        medianP99: median(p99s),
        over100Ms: p99s.filter((p99) => p99 >= 100).length,
        slow: timeline
          .filter(({ latencyMs }) => latencyMs.p99 >= 100)
          .map(({ second }) => Math.round(second)),
      };
      return { ...result, bySecond, ...own };
    },
  };

  try {
    return await use(deployment);
  } finally {
    await Promise.all([...servers, ...nodes].map((each) => each.stop()));
    removeFolder();
  }
}
