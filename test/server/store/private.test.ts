/** The private Redis after a mishap to its folder. */
import { appendFileSync, copyFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Redis } from "ioredis";
import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { findRedis } from "../../../scripts/tools.js";
import { PrivateRedis } from "../../../server/store/redis/private-server.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";

/** It holds the key "game". */
async function startPrivate() {
  const said = [];
  const logger = pino({}, { write: (line) => said.push(JSON.parse(line).msg) });
  const server = new PrivateRedis(findRedis(), temporaryFolder(), logger);
  onTestFinished(() => server.stop());
  const pathOf = (...names) => join(server.folder, ...names);
  async function send(...command) {
    const client = new Redis(server.address.options);
    return client.call(...command).finally(() => client.quit());
  }
  async function stop() {
    await expect.poll(() => server.stop().then(() => existsSync(pathOf("redis.pid")))).toBe(false);
  }
  await server.ensureRunning();
  await send("SET", "game", "kept");
  return { server, said, pathOf, send, stop };
}

test("zeros that a power cut left are cut off, with a copy and a message", async () => {
  const { server, said, pathOf, send, stop } = await startPrivate();
  await stop();
  const file = pathOf("appendonlydir", "appendonly.aof.1.incr.aof");
  appendFileSync(file, `*3\r\n$3\r\nSET\r\n$4\r\nga${"\0".repeat(4000)}`);
  const damaged = readFileSync(file);
  await server.ensureRunning();

  expect(await send("GET", "game")).toBe("kept");
  const copy = readdirSync(server.folder).find((name) => name.includes("damaged"));
  expect(readFileSync(pathOf(copy))).toEqual(damaged);
  expect(said).toEqual([expect.stringContaining("4000 zero bytes")]);
});

test("a server that has lost its socket file is stopped before another starts", async () => {
  const { server, said, pathOf, send } = await startPrivate();
  const connected = new Redis({ ...server.address.options, retryStrategy: null });
  await connected.ping();
  rmSync(pathOf("redis.sock"));
  await server.ensureRunning();

  await expect(connected.ping()).rejects.toThrow();
  expect(await send("GET", "game")).toBe("kept");
  expect(said).toEqual([expect.stringContaining("is restarted")]);
});

test("a process that merely has the old server's number is left alone", async () => {
  const { server, said, pathOf, stop } = await startPrivate();
  await stop();
  writeFileSync(pathOf("redis.pid"), `${process.pid}\n`);
  await server.ensureRunning();
  expect(said).toEqual([]);
});

test("a dump.rdb is restored into an empty folder, and never over stored games", async () => {
  const [backup, { server, said, pathOf, send, stop }] = [
    await startPrivate(),
    await startPrivate(),
  ];
  await backup.send("SET", "game", "from the backup");
  await backup.send("SAVE");
  await stop();
  copyFileSync(backup.pathOf("dump.rdb"), pathOf("dump.rdb"));
  await server.ensureRunning();
  expect([await send("GET", "game"), said]).toEqual([
    "kept",
    [expect.stringContaining("To restore it")],
  ]);

  await stop();
  rmSync(pathOf("appendonlydir"), { recursive: true });
  await server.ensureRunning();
  await send("SET", "later", "kept");
  await stop();
  await server.ensureRunning();
  expect(await send("MGET", "game", "later")).toEqual(["from the backup", "kept"]);
  expect(said.slice(1)).toEqual([expect.stringContaining("Restoring games")]);
});
