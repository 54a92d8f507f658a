/** The thread that holds a SQLite connection. It is JavaScript because a worker has no loader. */
import { closeSync, mkdirSync, openSync } from "node:fs";
import { dirname } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import Database from "libsql";
import { LRUCache } from "lru-cache";

/** @type {{ path: string, busyTimeoutMs: number }} */
const { path, busyTimeoutMs } = workerData;

if (path !== ":memory:") {
  // The file holds hidden fleets and hashes. SQLite gives its journal the same permissions.
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  closeSync(openSync(path, "a", 0o600));
}
const database = new Database(path);
database.exec(`pragma busy_timeout = ${busyTimeoutMs}`);
database.exec("pragma journal_mode = wal");
// `secure_delete` overwrites an erased account's rows, which would otherwise stay in free pages.
database.exec("pragma synchronous = full; pragma foreign_keys = on; pragma secure_delete = on");

/** @type {LRUCache<string, Database.Statement<unknown[]>>} */
const statements = new LRUCache({ max: 200, memoMethod: (sql) => database.prepare(sql) });

/** @param {{ sql: string, parameters: unknown[] }} query */
function run({ sql, parameters }) {
  try {
    const statement = statements.memo(sql);
    if (!statement.reader) return { rows: [], changes: statement.run(parameters).changes };
    const rows = statement.all(parameters);
    return { rows, changes: rows.length };
  } catch (error) {
    statements.delete(sql);
    return { error: /** @type {Error} */ (error).message };
  }
}

parentPort?.on("message", (/** @type {Parameters<typeof run>[0] | null} */ query) => {
  if (query) parentPort?.postMessage(run(query));
  else {
    database.close();
    parentPort?.close();
  }
});
