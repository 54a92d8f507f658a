/** Finds the Redis server program on this machine, and starts it. */
import { spawn, spawnSync } from "node:child_process";
import { closeSync, fstatSync, openSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import which from "which";
import { StartError } from "../../ops/start-error.ts";

// The private Redis listens on a Unix socket, which Redis does not offer on Windows.
const NAMES = process.platform === "win32" ? [] : ["redis-server", "valkey-server"];
const OLDEST_MAJOR_VERSION = 7;
const MAX_REASON_LENGTH = 1000;

// A log line is "PID:ROLE DATE TIME LEVEL TEXT". The level is * for a notice and # for a warning.
const LOG_PREFIX = /^\d+:\w [\w :.]+ # /;
const ROUTINE_LINE =
  /^\d+:\w [\w :.]+ (\* |# (WARNING|oO0|Redis version=|Configuration loaded|Server initialized))/;

/** The first server on PATH that is new enough. `tooOld` names one that is not. */
export function findRedisProgram(): { program: string | null; tooOld: string | null } {
  let tooOld: string | null = null;
  for (const program of NAMES.flatMap((n) => which.sync(n, { all: true, nothrow: true }) ?? [])) {
    const probe = spawnSync(program, ["--version"], { encoding: "utf8", timeout: 10_000 });
    const version = probe.status === 0 ? /\bv=([\d.]+)/.exec(probe.stdout)?.[1] : undefined;
    if (version && parseInt(version) >= OLDEST_MAJOR_VERSION) return { program, tooOld: null };
    if (version) tooOld = `${basename(program)} ${version}`;
    else {
      const reason = probe.error?.message ?? problemsIn(probe.stdout + probe.stderr);
      process.emitWarning(`${program} did not give its version, and is not used. ${reason}`);
    }
  }
  return { program: null, tooOld };
}

/**
 * Starts a server that can outlive this process. `settings` are those of redis.conf.
 * Returns a function that throws, with the server's own reason, once the server has ended.
 */
export function spawnRedis(
  program: string,
  logFile: string,
  settings: Record<string, string>,
): () => void {
  const args = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, value]);
  // Both streams go to the log, because Redis reports a bad setting on standard error.
  const log = openLog(logFile);
  const earlierBytes = fstatSync(log).size;
  const child = spawn(program, args, {
    // Ctrl-C must reach only the node, which needs its store while it shuts down.
    detached: true,
    stdio: ["ignore", log, log],
    // Redis 8 exits if the environment names a locale that is not installed.
    env: { ...process.env, LC_ALL: "C" },
  });
  closeSync(log);

  let ending: string | null = null;
  child.on("error", (error) => (ending = error.message));
  child.on("exit", (status, signal) => (ending = signal ?? `exit status ${String(status)}`));
  child.unref();
  return () => {
    if (ending === null) return;
    const reason = problemsIn(readFileSync(logFile).subarray(earlierBytes).toString());
    throw new StartError(`${program} did not start (${ending}). ${reason} See ${logFile}.`);
  };
}

function openLog(logFile: string): number {
  try {
    return openSync(logFile, "a");
  } catch (error) {
    throw new StartError(`Cannot write the private Redis's log: ${(error as Error).message}`);
  }
}

/** The output as one line, without what a successful start prints too. */
function problemsIn(output: string): string {
  const sentences = output
    .split("\n")
    .filter((line) => line.trim() && !ROUTINE_LINE.test(line))
    .map((line) => `${line.replace(LOG_PREFIX, "").trim().replace(/\.$/, "")}.`);
  return sentences.join(" ").slice(0, MAX_REASON_LENGTH) || "It gave no reason.";
}
