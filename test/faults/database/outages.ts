/** Ways in which a database goes away. Each gives the function that brings it back. */
import { execFileSync } from "node:child_process";
import Sqlite from "libsql";
import { expect, onTestFinished } from "vitest";

/** Each of PostgreSQL's processes leads a group of its own, so no one signal reaches them all. */
function childrenOf(pid) {
  const table = execFileSync("ps", ["-A", "-o", "pid=,ppid="], { encoding: "utf8" });
  const rows = table.trim().split("\n");
  const pairs = rows.map((row) => row.trim().split(/\s+/).map(Number));
  return pairs.flatMap(([child, parent]) => (parent === pid ? child : []));
}

function signal(pids, name) {
  for (const pid of pids) {
    try {
      process.kill(pid, name);
    } catch (error) {
      if (error.code !== "ESRCH") throw error;
    }
  }
}

/** Stops the server first, so that it starts no other process meanwhile. */
function freeze({ pid }) {
  signal([pid], "SIGSTOP");
  const children = childrenOf(pid);
  signal(children, "SIGSTOP");
  return [...children, pid];
}

/** At 0 the system refuses each write to a file, as on a full disk. It needs Linux. */
function limitFileSize(pids, bytes) {
  for (const pid of pids) execFileSync("prlimit", ["--pid", String(pid), `--fsize=${bytes}:`]);
}

async function setReadOnly(postgres, value) {
  await postgres.query(`alter system set default_transaction_read_only = ${value}`);
  await postgres.query("select pg_reload_conf()");
}

export const POSTGRES_OUTAGES = {
  async killed({ postgres }) {
    const pids = freeze(postgres);
    signal(pids, "SIGKILL");
    await postgres.kill("SIGKILL");
    // It refuses to start while a process of the last run is left, even one that is not yet reaped.
    const start = () => postgres.start().then(() => "started", String);
    return () => expect.poll(start, { timeout: 60_000, interval: 500 }).toBe("started");
  },

  frozen({ postgres }) {
    const pids = freeze(postgres);
    const thaw = () => signal(pids.splice(0), "SIGCONT");
    onTestFinished(thaw);
    return thaw;
  },

  /**
   * Triggers give each insert and update the error of a full disk, which a test cannot mount. If it
   * is the write-ahead log that cannot grow, PostgreSQL stops, as in `killed`.
   */
  async full({ postgres, url }) {
    const run = (statement) => postgres.query(statement, url);
    const onWrite = (body) =>
      run(`create or replace function on_write() returns trigger language plpgsql
        as $$ begin ${body}; end $$`);
    await onWrite("raise disk_full using message = 'No space left on device'");
    for (const { name } of await run("select relname as name from pg_stat_user_tables")) {
      await run(`create or replace trigger disk before insert or update on ${name}
        execute function on_write()`);
    }
    return () => onWrite("return null");
  },

  /** What a hosted service may do instead when the disk is nearly full. */
  async "read-only"({ postgres }) {
    await setReadOnly(postgres, "on");
    return () => setReadOnly(postgres, "off");
  },
};

export const SQLITE_OUTAGES = {
  /** By another program. */
  locked({ path }) {
    const other = new Sqlite(path);
    other.exec("pragma busy_timeout = 30000; begin immediate");
    return () => (other.exec("rollback"), other.close());
  },

  full({ nodes }) {
    const pids = nodes.map(({ pid }) => pid);
    limitFileSize(pids, 0);
    return () => limitFileSize(pids, "unlimited");
  },
};
