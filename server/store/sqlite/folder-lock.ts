/**
 * Keeps a node whose rooms are in SQLite alone in its data folder. It is SQLite's own lock on an
 * empty file, which the system releases at once when a process is killed.
 */
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { StartError } from "../../ops/start-error.ts";

/** Nodes on the private Redis hold it `shared`. Gives the function that releases it. */
export async function lockFolder(
  folder: string,
  mode: "exclusive" | "shared",
): Promise<() => void> {
  const { default: Sqlite } = await import("libsql");
  let file: InstanceType<typeof Sqlite> | undefined;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    file = new Sqlite(join(folder, "rooms.lock"));
    file.exec("pragma busy_timeout = 0; pragma journal_mode = off");
    file.exec(mode === "shared" ? "begin; select count(*) from sqlite_master" : "begin exclusive");
    return () => {
      file?.close();
    };
  } catch (error) {
    file?.close();
    const { code, message } = error as NodeJS.ErrnoException;
    throw new StartError(
      code === "SQLITE_BUSY"
        ? `Another node is using ${folder}, and games in SQLite are for one node. Stop it, choose another --data-dir, or give both Redis.`
        : `Cannot use the data folder ${folder}: ${message}`,
    );
  }
}
