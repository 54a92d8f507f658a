/** The built package, found through its package.json alone, as a program outside it would. */
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { cleanEnv } from "../support/node-process.ts";
import { supervise } from "../support/processes.ts";

export const load = createRequire(import.meta.url);

const ROOT = dirname(load.resolve("battleship/package.json"));
const COMMAND = join(ROOT, load("battleship/package.json").bin.battleship);

/** Runs a script with Node. It ends with the test at the latest. */
export function runNode(args, env = {}) {
  const child = supervise(spawn(process.execPath, args, { env: cleanEnv(env) }));
  onTestFinished(async () => void (await child.kill()));
  return child;
}

export const runBattleship = (args, env = {}) => runNode([COMMAND, ...args], env);

/** A server in this process, which is closed when the test ends. */
export async function startServer(options = {}) {
  const local = { host: "127.0.0.1", port: 0, redis: "memory", logLevel: "silent" };
  const server = await load("battleship/server").startServer({ ...local, ...options });
  onTestFinished(() => server.close());
  return server;
}
