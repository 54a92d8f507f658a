/** Reads a fleet file from the disk. */
import { open } from "node:fs/promises";
import type { FleetFile, ReadOptions } from "../../shared/fleet-files/read.ts";
import { LIMITS } from "../../shared/core/limits.ts";
import { refuse, type Result } from "../../shared/core/result.ts";

const REASONS: Partial<Record<string, string>> = {
  ENOENT: "there is no such file",
  ENOTDIR: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
};

/** A file that cannot be opened is refused with the cause `unreadable`. */
export async function loadFleetFile(
  path: string,
  options: ReadOptions = {},
): Promise<Result<FleetFile>> {
  let bytes: Uint8Array;
  try {
    // One byte past the limit is enough for the reader to refuse a file of any size.
    bytes = await readStart(path, LIMITS.fleetFileBytes + 1);
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    const reason = REASONS[code] ?? message;
    return refuse("bad-file", `the file cannot be opened: ${reason}`, { cause: "unreadable" });
  }
  // The reader and its libraries load only for a command that opens a file.
  const { readFleet } = await import("../../shared/fleet-files/read.ts");
  return readFleet(bytes, options);
}

async function readStart(path: string, limit: number): Promise<Uint8Array> {
  const file = await open(path);
  try {
    const buffer = new Uint8Array(limit);
    let filled = 0;
    // A pipe gives its bytes in pieces.
    while (filled < limit) {
      const { bytesRead } = await file.read(buffer, filled, limit - filled, null);
      if (bytesRead === 0) break;
      filled += bytesRead;
    }
    return buffer.subarray(0, filled);
  } finally {
    await file.close();
  }
}
