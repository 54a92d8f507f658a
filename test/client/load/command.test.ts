import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { memoryBackend, startLocalNodes } from "../../support/local-node.ts";
import { COMMAND, runCommand } from "../../support/node-process.ts";
import { freePort } from "../../support/processes.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";

const load = (flags, env = {}) => runCommand(["load", ...flags.split(" ")], env);
const summaryOf = (child) => JSON.parse(/^\{.*$/m.exec(child.output())[0]);
const measuring = (child) => expect.poll(child.output).toMatch(/^Measuring /m);

test("with no URL it starts its own server, and Ctrl-C gives the summary and leaves nothing", async () => {
  const folder = temporaryFolder();
  const env = { TMPDIR: folder, DATA_DIR: join(folder, "mine"), REDIS_URL: "not for the test" };
  const child = load("--rooms 2 --think-ms 10 --duration 100 --json", env);
  await measuring(child);
  expect(await child.kill("SIGINT")).toBe(0);
  const summary = summaryOf(child);
  expect(summary).toMatchObject({ interrupted: true, connections: 6, errors: 0, lostEvents: 0 });
  expect(readdirSync(folder)).toEqual([]);
  await expect(fetch(summary.urls[0])).rejects.toThrow();
});

test("the local server stops even when the tester is killed", async () => {
  const folder = temporaryFolder();
  const child = load("--rooms 1 --duration 100", { TMPDIR: folder });
  await measuring(child);
  expect(readdirSync(folder)).toHaveLength(1);
  await child.kill("SIGKILL");
  await expect.poll(() => readdirSync(folder)).toEqual([]);
});

test("workers poll several nodes, a threshold sets the status, and the report is written", async () => {
  const { urls } = await startLocalNodes(memoryBackend, 2, { loadToken: "token" });
  const report = join(temporaryFolder(), "load.html");
  const flags = "--rooms 3 --workers 2 --transport polling --think-ms 50 --duration 1 --max-p99 0";
  const child = load(`${urls.join(" ")} ${flags} --json --report ${report}`, {
    LOAD_TOKEN: "token",
  });
  expect(await child.exited).toBe(1);
  const summary = summaryOf(child);
  expect(summary).toMatchObject({ rooms: 3, errors: 0, lostEvents: 0 });
  expect(summary.timeline[0].connections).toBe(9);
  expect(summary.games).toBeGreaterThan(0);
  expect(summary.versions.server).toBe(summary.versions.tester);
  expect(summary.failures).toEqual([expect.stringContaining("--max-p99")]);
  expect(readFileSync(report, "utf8").match(/<svg/g)).toHaveLength(5);
});

test("the test continues through a restart of the server", async () => {
  const { nodes, start } = await startLocalNodes(memoryBackend, 1, { port: await freePort() });
  const child = load(`${nodes[0].url} --rooms 2 --think-ms 50 --duration 100 --json`);
  await measuring(child);
  await nodes[0].close();
  await start();
  expect(await child.kill("SIGINT")).toBe(0);
  expect(summaryOf(child)).toMatchObject({ reconnects: 6, errors: 0, lostEvents: 0 });
  expect(summaryOf(child).outages.reduce((sum, each) => sum + each.lostConnections, 0)).toBe(6);
});

test("a scenario runs every kind of room through its stages, and a restart of its own server", async () => {
  const file = join(temporaryFolder(), "scenario.json");
  const kinds = ["invitation", "computer", "quick-match", "rated"];
  const scenario = {
    stages: [
      { name: "calm", type: "hold", seconds: 3, rooms: 4 },
      { name: "crash", type: "soak", seconds: 100, restart: true },
    ],
    mix: kinds.map((kind) => ({ name: kind, kind, thinkMs: 50 })),
    crowd: { spectators: 3, thinkMs: 50 },
    tournament: { format: "race", entrants: 2, thinkMs: 50 },
  };
  writeFileSync(file, JSON.stringify(scenario));
  const child = load(`--scenario ${file} --json`);
  await child.waitFor(/The server has restarted/);
  await child.kill("SIGINT");
  const summary = summaryOf(child);
  expect(summary.stages.map(({ name }) => name)).toEqual(["ramp-up", "calm", "crash"]);
  expect(summary.kinds.map(({ name }) => name).sort()).toEqual(
    [...kinds, "crowd", "tournament"].sort(),
  );
  expect(summary.stages[1]).toMatchObject({ errors: 0, lostEvents: 0 });
  expect(
    summary.outages.reduce((sum, each) => sum + each.lostConnections, 0),
  ).toBeGreaterThanOrEqual(15);
});

test("an unreachable server is reported in one line", async () => {
  const url = `http://127.0.0.1:${await freePort()}`;
  const child = load(url);
  expect(await child.exited).toBe(1);
  expect(child.output()).toBe(`Cannot reach ${url} (ECONNREFUSED).\n`);
});

test.each([
  ["--drop 10", 2, "from 0 to 1"],
  ["--scenario examples/load/class.json --rooms 5", 2, "--rooms is set by the stages"],
  ["--max-regression 10", 2, "needs --compare"],
  ["--compare package.json", 2, "package.json: shotsPerSecond: "],
  ["--report .", 1, "is a folder"],
])("%s is refused before the test", async (flags, status, cause) => {
  const child = load(flags);
  expect(await child.exited).toBe(status);
  expect(child.output()).toContain(cause);
});

test("an open-file limit that is too low is named, with its remedy", () => {
  const script = 'ulimit -n 256 && exec "$0" "$1" load --rooms 100';
  const result = spawnSync("sh", ["-c", script, process.execPath, COMMAND], { encoding: "utf8" });
  expect(result.status).toBe(1);
  expect(result.stderr).toMatch(/^The open-file limit of 256 .* "ulimit -n 500".*\n$/);
});
