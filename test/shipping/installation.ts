/** Installs the package into a new project, and uses all of it there. */
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect } from "vitest";
import { commandOf, ROOT } from "../../scripts/setup/project.js";
import { freePort } from "../support/processes.ts";
import { beginGame, expectWebApp } from "./game.ts";
import { launch, scratchFolder, succeed } from "./scratch.ts";

export const INSTALL = [
  "npm",
  "install",
  "--prefer-offline",
  "--no-audit",
  "--no-fund",
  "--loglevel=warn",
];

// Each expected error shows that a type has not become `any`.
const PROGRAM = `
import { connect, newSecret, type View } from "battleship/client";
import { resolveRules } from "battleship/game";
import { startServer } from "battleship/server";

const server = await startServer({ host: "127.0.0.1", port: 0, redis: "memory", logLevel: "silent" });
const client = connect(server.url, { secret: newSecret() });
const view: View = (await client.create()).view;
console.log(view.you, resolveRules({ preset: "classic" }).ok);
client.close();
await server.close();

export function mistakes() {
  // @ts-expect-error
  view.phase = "lunch";
  // @ts-expect-error
  resolveRules({ preset: "classic" }).nothing;
  // @ts-expect-error
  startServer({ port: "80" });
}
`;

/** Returns the new project's folder. */
export async function installAndUse(source) {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "package.json"), JSON.stringify({ private: true, type: "module" }));
  await succeed([...INSTALL, source], { cwd });

  const sdk = createRequire(join(cwd, "package.json"))("battleship/client");
  await expectToServe(join(cwd, "node_modules/.bin/battleship"), sdk);

  writeFileSync(join(cwd, "program.ts"), PROGRAM);
  const tsc = [process.execPath, commandOf(ROOT, "typescript", "tsc"), "program.ts"];
  await succeed([...tsc, "--strict", "--skipLibCheck", "false", "--module", "nodenext"], { cwd });
  expect(await succeed([process.execPath, "program.js"], { cwd })).toMatch(/^0 true$/m);
  return cwd;
}

/** With no Redis named, so that the private one runs the packaged Lua. */
export async function expectToServe(command, sdk = undefined) {
  const [cwd, port] = [scratchFolder(), await freePort()];
  const env = { HOST: "127.0.0.1", PORT: port, DATA_DIR: cwd };
  const server = launch([command, "serve"], { cwd, env });
  await server.waitFor(/Local: /);
  await expectWebApp(`http://127.0.0.1:${port}`);
  await (await beginGame(`http://127.0.0.1:${port}`, { sdk })).finish();
  expect(await server.kill("SIGTERM")).toBe(0);
}
