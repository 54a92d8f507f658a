/** Starts a script. Node 12 must parse this file and run.js, to be told that it is too old. */
import { readFileSync } from "fs";

/** A failure whose message says all that the user needs. */
export class SetupError extends Error {}

/** Reports progress. `npm pack --json` needs standard output for itself. @param {string} line */
export const say = (line) => void process.stderr.write(`${line}\n`);

/** Checks `engines` by hand, because no library is installed yet. @param {string} version */
export function checkNodeVersion(version) {
  const manifest = readFileSync(new URL("../../package.json", import.meta.url), "utf8");
  const [major = 0, minor = 0] = version.split(".").map(Number);
  const supported = [];
  for (const [, kind, x, y] of JSON.parse(manifest).engines.node.matchAll(/(\^|>=)(\d+)\.(\d+)/g)) {
    if (major === Number(x) ? minor >= Number(y) : kind === ">=" && major > Number(x)) return;
    supported.push(kind === "^" ? `${x}.${y} or a later ${x}.x` : `or ${x}.${y} or later`);
  }
  throw new SetupError(`Battleship needs Node ${supported.join(", ")}. This is Node ${version}.`);
}

/** @param {() => Promise<void>} main */
export async function runScript(main) {
  // npm passes on only SIGINT and SIGTERM. When another signal ends it, the script stops too.
  const parent = process.ppid;
  const orphanCheck = setInterval(() => {
    if (process.ppid === parent || !process.env.npm_lifecycle_event) return;
    clearInterval(orphanCheck);
    process.kill(process.pid, "SIGTERM");
  }, 500).unref();
  try {
    checkNodeVersion(process.versions.node);
    await main();
  } catch (error) {
    console.error(error instanceof SetupError ? error.message : error);
    process.exitCode = 1;
  }
}
