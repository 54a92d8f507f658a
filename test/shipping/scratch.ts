/** Folders outside the checkout, and commands that run in them. */
import { spawn } from "node:child_process";
import { chmodSync } from "node:fs";
import { onTestFinished } from "vitest";
import { cleanEnv } from "../support/node-process.ts";
import { supervise } from "../support/processes.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";

/** Readable by all, because nginx's workers and the image's server run as other users. */
export function scratchFolder() {
  const folder = temporaryFolder();
  chmodSync(folder, 0o755);
  return folder;
}

/** Starts a program, which ends with the test at the latest. */
export function launch([program, ...args], { env = {}, ...options } = {}) {
  const child = supervise(spawn(program, args, { ...options, env: cleanEnv(env) }));
  onTestFinished(async () => void (await child.kill("SIGTERM")));
  return child;
}

/** Runs a command to its end. Returns its output, or throws with it if the command fails. */
export async function succeed(command, options) {
  const child = launch(command, options);
  const status = await child.exited;
  if (status !== 0) throw new Error(`${command.join(" ")} gave ${status}:\n${child.output()}`);
  return child.output();
}
