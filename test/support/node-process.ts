/** The built `battleship` command, as a process. */
import { spawn } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { FLAGS } from "../../server/ops/flags.ts";
import { freePort, supervise } from "./processes.ts";

export const COMMAND = fileURLToPath(new URL("../../dist/bin/battleship.js", import.meta.url));

/** A folder that cannot be made, so a test whose node needs one fails until it gives its own. */
const NO_DATA_DIR = join(COMMAND, "give-a-DATA_DIR");

/** The developer's own settings, above all their REDIS_URL and data folder, must not reach a test. */
export function cleanEnv(extra = {}) {
  const settings = Object.values(FLAGS).map(({ variable }) => [variable, undefined]);
  return { ...process.env, ...Object.fromEntries(settings), DATA_DIR: NO_DATA_DIR, ...extra };
}

export function runCommand(args, env = {}) {
  return supervise(spawn(process.execPath, [COMMAND, ...args], { env: cleanEnv(env) }));
}

/** `redis` is a URL or "memory"; null leaves the choice to the node. */
export async function startNode({ redis, port = undefined, args = [], env = {} }) {
  port ??= await freePort();
  const store = redis === null ? [] : ["--redis", redis];
  const where = ["--host", "127.0.0.1", "--port", String(port)];
  const child = runCommand(["serve", ...where, ...store, ...args], env);
  await child.waitFor(/Local: /);
  return { ...child, url: `http://127.0.0.1:${port}`, port, stop: () => child.kill("SIGKILL") };
}
