/** The thread that holds a SQLite connection. It is JavaScript because a worker has no loader. */
import { closeSync, existsSync, mkdirSync, openSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";
import Database from "libsql";
import { LRUCache } from "lru-cache";

/** @type {{ path: string, busyTimeoutMs: number, asItIs: boolean }} */
const { path, busyTimeoutMs, asItIs } = workerData;

// Closing any descriptor of a file ends all this process's locks on it, so only a new one is opened.
if (path !== ":memory:" && !existsSync(path)) {
  // The file holds hidden fleets and hashes. SQLite gives its journal the same permissions.
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  closeSync(openSync(path, "a", 0o600));
}
if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw new Error("It is a folder.");
const database = await connect().catch((/** @type {Error} */ error) => {
  // libsql's own kind of error would reach the main thread without its message.
  throw new Error(error.message);
});

async function connect() {
  const opened = new Database(path);
  opened.exec(`pragma busy_timeout = ${busyTimeoutMs}`);
  if (!asItIs) await useWriteAheadLog(opened);
  // `secure_delete` overwrites an erased account's rows, which would otherwise stay in free pages.
  opened.exec("pragma synchronous = full; pragma foreign_keys = on; pragma secure_delete = on");
  return opened;
}

/**
 * When two nodes switch a new file at once, SQLite fails one of them without waiting.
 * @param {Database.Database} opened
 */
async function useWriteAheadLog(opened) {
  for (const deadline = performance.now() + busyTimeoutMs; ; await sleep(20)) {
    try {
      return void opened.exec("pragma journal_mode = wal");
    } catch (error) {
      const { code } = /** @type {NodeJS.ErrnoException} */ (error);
      if (code !== "SQLITE_BUSY" || performance.now() > deadline) throw error;
    }
  }
}

/** @type {LRUCache<string, Database.Statement<unknown[]>>} */
const statements = new LRUCache({ max: 200, memoMethod: (sql) => database.prepare(sql) });

const NEEDS_NO_LOCK = /^\s*(select|explain|pragma|vacuum|begin|commit|rollback)\b/i;

/**
 * A prepared statement that finds the file locked stays in progress, and libsql cannot reset it.
 * Until it is garbage collected, later writes succeed and are not committed. So the write lock is
 * only ever taken by `exec`, which leaves nothing behind.
 * @param {{ sql: string, parameters: unknown[] }} query
 */
function run({ sql, parameters }) {
  const isLoneWrite = !NEEDS_NO_LOCK.test(sql) && !database.inTransaction;
  try {
    if (isLoneWrite) database.exec("begin immediate");
    const answer = execute(sql, parameters);
    if (isLoneWrite) database.exec("commit");
    return answer;
  } catch (error) {
    statements.delete(sql);
    if (isLoneWrite && database.inTransaction) database.exec("rollback");
    return { error: /** @type {Error} */ (error).message };
  }
}

/**
 * @param {string} sql
 * @param {unknown[]} parameters
 */
function execute(sql, parameters) {
  if (sql.startsWith("begin")) {
    database.exec(sql);
    return { rows: [], changes: 0 };
  }
  const statement = statements.memo(sql);
  if (!statement.reader) return { rows: [], changes: statement.run(parameters).changes };
  const rows = statement.all(parameters);
  return { rows, changes: rows.length };
}

parentPort?.on("message", (/** @type {Parameters<typeof run>[0] | null} */ query) => {
  if (query) parentPort?.postMessage(run(query));
  else {
    database.close();
    parentPort?.close();
  }
});
