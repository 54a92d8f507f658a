import { spawn } from "node:child_process";
import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { lockedPackages } from "../../scripts/setup/dependencies.js";
import { ROOT } from "../../scripts/setup/project.js";
import { cleanEnv } from "../support/node-process.ts";
import { freePort, supervise } from "../support/processes.ts";
import { copyProject, createSandbox } from "./sandbox.ts";

/** A built copy of the project, with only the packages that `npm prune --omit=dev` leaves. */
function createPrunedProject() {
  const box = createSandbox();
  copyProject(box.root);
  cpSync(join(ROOT, "dist"), join(box.root, "dist"), { recursive: true });
  for (const [path, { dev }] of lockedPackages(ROOT)) {
    if (dev || path.lastIndexOf("node_modules") !== 0) continue;
    mkdirSync(join(box.root, path, ".."), { recursive: true });
    symlinkSync(join(ROOT, path), join(box.root, path));
  }
  // The npm that the scripts find, so that any attempt to install fails.
  box.program("node_modules/.bin/npm", "exit 1");
  return box;
}

/** In its own process group, as under a shell. */
async function npmStart(box) {
  const env = cleanEnv({ HOST: "127.0.0.1", DATA_DIR: join(box.root, "data") });
  const args = ["start", "--", "--port", String(await freePort())];
  const npm = supervise(spawn("npm", args, { cwd: box.root, env, detached: true }));
  let hasEnded = false;
  const exited = npm.exited.finally(() => (hasEnded = true));
  onTestFinished(async () => {
    if (!hasEnded) process.kill(-npm.pid, "SIGTERM");
    await exited;
  });
  return npm;
}

test.each([
  ["SIGTERM", "npm", 0],
  ["SIGHUP", "npm", "SIGHUP"],
  ["SIGHUP", "its process group", "SIGHUP"],
])("%s to %s stops npm start's server and its private Redis", async (signal, target, ending) => {
  const box = createPrunedProject();
  const npm = await npmStart(box);
  await npm.waitFor(/Local: /);
  expect(Number(box.read("data/redis/redis.pid"))).toBeGreaterThan(0);

  process.kill(target === "npm" ? npm.pid : -npm.pid, signal);

  // The server shares npm's output, so this also waits for the server to end.
  expect(await npm.exited).toBe(ending);
  await expect.poll(() => box.read("data/redis/redis.pid")).toBeNull();
});

test("npm start does not serve a build that is older than the sources", async () => {
  const box = createPrunedProject();
  box.write("shared/added.ts", "export {};");
  const npm = await npmStart(box);

  expect(await npm.exited).toBe(1);
  expect(npm.output()).toContain("npm could not install");
});
