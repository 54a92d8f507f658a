/** Runs another program, and stops it when this script is told to stop. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"];

/**
 * Resolves with the exit status. By default the output goes to standard error.
 * @param {string} program @param {string[]} args @param {import("child_process").SpawnOptions} options
 */
export async function run(program, args, options) {
  const child = spawn(program, args, { stdio: ["inherit", 2, 2], ...options });
  // Only once, although one Ctrl-C arrives both from the terminal and from npm.
  const stop = () => child.killed || child.kill("SIGTERM");
  for (const name of STOP_SIGNALS) process.on(name, stop);
  await once(child, "exit").finally(() => STOP_SIGNALS.forEach((name) => process.off(name, stop)));
  return child.exitCode ?? 128 + constants.signals[child.signalCode ?? "SIGTERM"];
}
