/** Prepares the private Redis's folder for a start: after a power cut, a lost socket, or a restore. */
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import { StartError } from "../../ops/start-error.ts";

const AOF_FOLDER = "appendonlydir";
const MANIFEST = "appendonly.aof.manifest";
const STOP_TIMEOUT_MS = 20_000;
const POLL_MS = 50;

/** A server whose socket file is gone cannot be reached, and a second one would corrupt its data. */
export async function stopUnreachable(
  pidFile: string,
  socket: string,
  logger: Logger,
): Promise<void> {
  const pid = fs.existsSync(pidFile) ? parseInt(fs.readFileSync(pidFile, "utf8")) : NaN;
  // After a crash the number may be another program's by now.
  const isRunning = (): boolean => pid > 0 && commandLineOf(pid).includes(socket);
  if (!isRunning()) return;
  logger.warn(`The private Redis (process ${pid}) does not answer on ${socket}, and is restarted.`);
  process.kill(pid, "SIGTERM");
  for (let waitedMs = 0; isRunning(); waitedMs += POLL_MS) {
    if (waitedMs > STOP_TIMEOUT_MS) {
      throw new StartError(
        `The private Redis (process ${pid}) does not stop. End it, and start again.`,
      );
    }
    await sleep(POLL_MS);
  }
}

/** Empty if there is no such process. */
function commandLineOf(pid: number): string {
  try {
    return process.platform === "linux"
      ? fs.readFileSync(`/proc/${pid}/cmdline`, "utf8")
      : execFileSync("/bin/ps", ["-ww", "-o", "args=", "-p", String(pid)], { encoding: "utf8" });
  } catch {
    return "";
  }
}

/**
 * A power cut can leave a file longer than what was written, with zeros at its end. They were never
 * acknowledged, and Redis itself drops a last command that is cut short.
 */
export function trimZeros(folder: string, logger: Logger): void {
  const manifest = join(folder, AOF_FOLDER, MANIFEST);
  if (!fs.existsSync(manifest)) return;
  const files = fs.readFileSync(manifest, "utf8").matchAll(/^file (\S+) seq \d+ type i/gm);
  const name = Array.from(files).at(-1)?.[1];
  const path = name && join(folder, AOF_FOLDER, name);
  if (!path || !fs.existsSync(path)) return;
  const bytes = fs.readFileSync(path);
  const length = bytes.findLastIndex((byte) => byte !== 0) + 1;
  if (length === bytes.length) return;
  const copy = join(folder, `${name}.damaged-${Date.now()}`);
  fs.writeFileSync(copy, bytes, { flush: true });
  fs.truncateSync(path, length);
  logger.warn(
    `${path} ended in ${bytes.length - length} zero bytes, as after a power cut. They were cut off, and the file as it was is kept in ${copy}.`,
  );
}

/** With its append-only file on, Redis reads no `dump.rdb`. It does read one as that file's base. */
export function restoreDump(folder: string, logger: Logger): void {
  const [dump, data] = [join(folder, "dump.rdb"), join(folder, AOF_FOLDER)];
  if (!fs.existsSync(dump)) return;
  if (fs.existsSync(data)) {
    logger.warn(
      `${dump} is not used, because it would replace the games that are stored. To restore it, stop the server, move ${data} away, and start again.`,
    );
    return;
  }
  // Made aside and then moved, so that an interrupted restore is begun again.
  const [staging, base] = [`${data}.restoring`, "appendonly.aof.1.base.rdb"];
  fs.mkdirSync(staging, { recursive: true });
  fs.copyFileSync(dump, join(staging, base));
  fs.writeFileSync(join(staging, MANIFEST), `file ${base} seq 1 type b\n`);
  fs.renameSync(staging, data);
  fs.renameSync(dump, `${dump}.restored`);
  logger.info(`Restoring games from ${dump}, which is kept as dump.rdb.restored.`);
}
