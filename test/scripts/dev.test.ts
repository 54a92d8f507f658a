import { spawn } from "node:child_process";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { serverAddressOf } from "../../scripts/setup/development.js";
import { ROOT } from "../../scripts/setup/project.js";
import { cleanEnv } from "../support/node-process.ts";
import { freePort, supervise } from "../support/processes.ts";
import { copyProject, createSandbox } from "./sandbox.ts";

test.each([
  ["Ctrl-C", "SIGINT"],
  ["closing the terminal", "SIGHUP"],
])("%s lets npm run dev stop its private Redis", async (_, signal) => {
  const box = createSandbox();
  const env = cleanEnv({ HOST: "127.0.0.1", PORT: await freePort(), DATA_DIR: box.root });
  // A copy, because an edit to the checkout during the test would restart the server.
  const cwd = copyProject(join(box.root, "project"));
  symlinkSync(join(ROOT, "node_modules"), join(cwd, "node_modules"));
  // In its own process group, as under a shell: a terminal signals the whole group.
  const dev = supervise(spawn("npm", ["run", "dev"], { cwd, env, detached: true }));
  await dev.waitFor(/Local: /);
  const redisPid = Number(box.read("redis/redis.pid"));
  expect(redisPid).toBeGreaterThan(0);
  onTestFinished(() => void (box.read("redis/redis.pid") && process.kill(redisPid)));

  // Signals that come close together can merge. So an unfinished request keeps the server draining,
  // and the signal comes again once it has stopped listening.
  const request = connect(env.PORT, env.HOST).on("error", () => undefined);
  await once(request, "connect");
  request.write("GET / HTTP/1.1\r\n");
  const isListening = () =>
    fetch(`http://${env.HOST}:${env.PORT}/healthz`).then(Boolean, () => false);
  expect(await isListening()).toBe(true);
  process.kill(-dev.pid, signal);
  await expect.poll(isListening).toBe(false);
  if (box.read("redis/redis.pid")) process.kill(-dev.pid, signal);
  await dev.exited;

  expect(dev.output()).not.toMatch(/force kill/i);
  expect(box.read("redis/redis.pid")).toBeNull();
});

test("the development proxy follows the server's flags and variables", () => {
  expect(serverAddressOf([], {})).toBe("http://127.0.0.1:3000");
  expect(serverAddressOf(["--redis", "memory"], { PORT: "81" })).toBe("http://127.0.0.1:81");
  expect(serverAddressOf(["--port=82", "--host", "::1"], { PORT: "81" })).toBe("http://[::1]:82");
  expect(() => serverAddressOf(["--port", "0"], {})).toThrow("fixed port");
});
