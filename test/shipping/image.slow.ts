import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readJson, ROOT } from "../../scripts/setup/project.js";
import { freePort } from "../support/processes.ts";
import { startRedis } from "../support/redis.ts";
import { buildImage, runIn } from "./dockerfile.ts";
import { beginGame, expectWebApp } from "./game.ts";

test("the Dockerfile's steps make a server that can be replaced in mid-game", async () => {
  const image = await buildImage();
  expect(image.uid).toBeGreaterThan(0);
  const tools = Object.keys(readJson(join(ROOT, "package.json")).devDependencies);
  const shipped = tools.filter((name) => existsSync(join(image.cwd, "node_modules", name)));
  // socket.io and icu-minify depend on these.
  const needed = ["@types/node", "@types/ws", "@formatjs/icu-messageformat-parser"];
  expect(shipped.filter((name) => !needed.includes(name))).toEqual([]);

  const isPrivate = (path) => {
    const stats = statSync(join(image.cwd, path));
    const needed = stats.isDirectory() ? 0o005 : 0o004;
    return (stats.mode & needed) !== needed;
  };
  expect(readdirSync(image.cwd, { recursive: true }).filter(isPrivate)).toEqual([]);

  const where = { HOST: "127.0.0.1", PORT: await freePort() };
  const url = `http://127.0.0.1:${where.PORT}`;
  const start = (REDIS_URL, ...args) =>
    runIn(image, [...image.entryPoint, ...args], { ...where, REDIS_URL });
  const health = () => runIn(image, image.healthCheck, where).exited;

  for (const refused of [start(undefined), start(""), start("memory", "--port=1")]) {
    expect([await refused.exited, refused.output()]).toEqual([1, expect.stringMatching(/REDIS_/)]);
  }
  const inMemory = start("memory");
  await inMemory.waitFor(/kept in memory[^]*Local: /);
  expect(await inMemory.kill("SIGINT")).toBe(0);

  const redis = await startRedis();
  onTestFinished(() => redis.stop());
  const first = start(redis.url);
  await first.waitFor(/Local: /);
  expect(await health()).toBe(0);
  await expectWebApp(url);
  const game = await beginGame(url);

  expect(await first.kill("SIGTERM")).toBe(0);
  expect(await health()).toBe(1);
  await start(redis.url).waitFor(/Local: /);
  await game.finish();
});
