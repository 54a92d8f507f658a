import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { copyProject } from "../scripts/sandbox.ts";
import { freePort } from "../support/processes.ts";
import { beginGame, expectWebApp } from "./game.ts";
import { launch, scratchFolder, succeed } from "./scratch.ts";

const QUIET = ["--prefer-offline", "--no-audit", "--no-fund"];

test("after npm ci, a build and npm prune, npm start serves with no registry", async () => {
  const cwd = copyProject(scratchFolder());
  await succeed(["npm", "ci", ...QUIET], { cwd });
  await succeed(["npm", "run", "build"], { cwd });
  await succeed(["npm", "prune", "--omit=dev", ...QUIET], { cwd });

  const offline = { npm_config_offline: "true", npm_config_cache: scratchFolder() };
  const env = { HOST: "127.0.0.1", PORT: await freePort(), DATA_DIR: scratchFolder(), ...offline };
  const server = launch(["npm", "start"], { cwd, env });
  await server.waitFor(/Local: /);
  await expectWebApp(`http://127.0.0.1:${env.PORT}`);
  await (await beginGame(`http://127.0.0.1:${env.PORT}`)).finish();

  expect(existsSync(join(cwd, "node_modules/vite"))).toBe(false);
  expect(await server.kill("SIGTERM")).toBe(0);
});
