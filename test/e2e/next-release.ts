/** A second build of the web app, with one message changed, and a node that serves it. */
import { spawn } from "node:child_process";
import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { vi } from "vitest";
import { readCatalogues } from "../../client/web/i18n/build/catalogues.ts";
import { configFor } from "../../client/web/vite.config.ts";
import { cleanEnv } from "../support/node-process.ts";
import { freePort, supervise } from "../support/processes.ts";

const ROOT = join(import.meta.dirname, "../..");

export const NEXT_TITLE = "The next release";

/** It is installed in `folder`. The change renames every chunk. */
export async function startNextRelease(folder: string, redisUrl: string) {
  for (const path of ["package.json", "dist/bin", "dist/client", "dist/server", "dist/shared"]) {
    cpSync(join(ROOT, path), join(folder, path), { recursive: true });
  }
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"));
  const outDir = join(folder, "dist/web");
  const config = configFor({ en: { ...(await readCatalogues()).en, "home.title": NEXT_TITLE } });
  vi.stubEnv("NODE_ENV", "production");
  await build({
    ...config,
    configFile: false,
    logLevel: "warn",
    build: { ...config.build, outDir },
  });
  vi.unstubAllEnvs();

  const port = await freePort();
  const serve = ["serve", "--host", "127.0.0.1", "--port", String(port), "--redis", redisUrl];
  const command = join(folder, "dist/bin/battleship.js");
  const node = supervise(spawn(process.execPath, [command, ...serve], { env: cleanEnv() }));
  await node.waitFor(/Local: /);
  const { id } = JSON.parse(readFileSync(join(outDir, "build.json"), "utf8"));
  return { port, build: id as string, stop: () => node.kill("SIGKILL") };
}
