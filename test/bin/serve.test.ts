import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { findRedis } from "../../scripts/tools.js";
import { runCommand, startNode } from "../support/node-process.ts";
import { connectPeer, startHunt } from "../support/peer.ts";
import { freePort } from "../support/processes.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";

async function start(options) {
  const node = await startNode(options);
  onTestFinished(() => node.kill("SIGTERM"));
  return node;
}

async function failureOf(args, env = {}) {
  const child = runCommand(["serve", "--host", "127.0.0.1", ...args], env);
  return { status: await child.exited, output: child.output() };
}

test.each([
  ["a short", ""],
  ["a very long", "x".repeat(100)],
])("a private Redis in %s path keeps games through any stop", async (_, subfolder) => {
  const folder = join(temporaryFolder(), subfolder);
  const env = { DATA_DIR: folder, PATH: dirname(findRedis()) };
  const pidFile = join(folder, "redis", "redis.pid");
  const first = await start({ redis: null, env });
  const { room, fire } = await startHunt(first.url);
  await fire(0, 0);
  const redisPid = readFileSync(pidFile, "utf8");
  const hitsOn = async ({ url }) =>
    (await (await connectPeer(url)).must("watch", { room })).view.seats[1].stats.hits;

  await first.kill("SIGKILL");
  const second = await start({ redis: null, env });
  expect(readFileSync(pidFile, "utf8")).toBe(redisPid);
  expect(await hitsOn(second)).toBe(1);

  process.kill(Number(redisPid), "SIGKILL");
  await expect.poll(() => readFileSync(pidFile, "utf8")).not.toBe(redisPid);
  await expect.poll(async () => (await fetch(`${second.url}/readyz`)).status).toBe(200);

  expect(await second.kill("SIGTERM")).toBe(0);
  expect(existsSync(pidFile)).toBe(false);
  expect(await hitsOn(await start({ redis: null, env }))).toBe(1);
});

/** Settings for a node whose only Redis is a shell script, which runs `body` to start. */
function withRedisScript(body, version = "echo Redis server v=8.0.0") {
  const folder = temporaryFolder();
  const script = `#!/bin/sh\nif [ "$1" = --version ]; then ${version}; exit; fi\n${body}\n`;
  writeFileSync(join(folder, "redis-server"), script, { mode: 0o755 });
  return { PATH: folder, DATA_DIR: folder };
}

test.each(["LANG", "LC_ALL"])(
  "the private Redis starts when %s names a locale that is not installed",
  async (variable) => {
    // Redis 8 makes this check, and the Redis of this machine may be older.
    const check = '[ "${LC_ALL:-${LC_COLLATE:-$LANG}}" != xx_YY.UTF-8 ] || exit 1';
    const env = withRedisScript(`${check}\nexec "${findRedis()}" "$@"`);
    const locale = { LC_ALL: undefined, LC_COLLATE: undefined, [variable]: "xx_YY.UTF-8" };
    const node = await start({ redis: null, env: { ...env, ...locale } });

    expect(node.output()).toContain("kept by a private Redis");
  },
);

test.each([
  ["a bad setting", `exec "${findRedis()}" "$@" --no-such-setting 1`, /status 1.*no-such-setting/],
  ["a crash", "kill -KILL $$", /\(SIGKILL\)\. It gave no reason/],
])("a private Redis that fails from %s is one line with its reason", async (_, body, reason) => {
  const { status, output } = await failureOf(["--port", "0"], withRedisScript(body));
  expect([status, output.split("\n")]).toEqual([1, [expect.stringMatching(reason), ""]]);
});

test("damaged data is reported in Redis's words, without earlier runs' errors", async () => {
  const folder = temporaryFolder();
  mkdirSync(join(folder, "redis/appendonlydir"), { recursive: true });
  writeFileSync(join(folder, "redis/appendonlydir/appendonly.aof.manifest"), "damaged\n");
  writeFileSync(join(folder, "redis/redis.log"), "An earlier error\n");
  const env = { DATA_DIR: folder, PATH: dirname(findRedis()) };
  const { status, output } = await failureOf(["--port", "0"], env);

  expect([status, output]).toEqual([1, expect.stringContaining("Invalid AOF manifest")]);
  expect(output).not.toMatch(/An earlier error|Redis is starting/);
});

test("a Redis that cannot run at all is skipped, with its reason", async () => {
  const env = withRedisScript("", "echo libssl.so.3 is missing >&2; false");
  const node = await start({ redis: null, env });

  await expect.poll(node.output).toMatch(/redis-server .* is not used\. libssl\.so\.3 is missing/);
  expect(node.output()).toContain("Games are kept in SQLite");
});

test("with no usable Redis, it keeps games in SQLite and says why", async () => {
  const env = withRedisScript("", "echo Redis server v=6.2.14 sha=0");
  const node = await start({ redis: null, env: { ...env, REDIS_URL: "" } });

  expect(node.output()).toMatch(/Games are kept in SQLite.*6\.2\.14 is too old/);
  expect(await (await startHunt(node.url)).fire(0, 0)).toMatchObject({ results: ["hit"] });
});

test("a port in use is one line and a failure", async () => {
  const { port } = await start({ redis: "memory" });
  expect(await failureOf(["--port", String(port), "--redis", "memory"])).toEqual({
    status: 1,
    output: `Port ${port} is already in use. Choose another with --port.\n`,
  });
});

test("an unreachable REDIS_URL is one line without its password, and no fallback", async () => {
  const port = await freePort();
  const env = { REDIS_URL: `redis://user:hunter2@127.0.0.1:${port}` };
  expect(await failureOf(["--port", "0"], env)).toEqual({
    status: 1,
    output: `Cannot use Redis at redis://127.0.0.1:${port}: connect ECONNREFUSED 127.0.0.1:${port}\n`,
  });
});

test.each([
  [["--port", "http"], "--port (PORT) must be a number from 0 to 65535."],
  [["--port", "0", "--chat", "maybe"], "--chat (CHAT) must be on or off."],
  [["--port", "0", "--redis", "localhost:6379"], 'REDIS_URL must be "memory" or redis'],
  [["--port", "0", "--public-url", "example.com"], "--public-url (PUBLIC_URL) must be an address"],
  [["--port", "0", "--trust-proxy", "yes"], "--trust-proxy takes a number of proxies"],
])("%j is one line that names the setting", async (args, message) => {
  const { status, output } = await failureOf(args);
  expect([status, output.split("\n")]).toEqual([1, [expect.stringContaining(message), ""]]);
});
