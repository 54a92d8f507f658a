/** A real PostgreSQL of a test's own, on loopback. */
import { execFile, execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { chownSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";
import { findPostgres } from "../../scripts/tools.js";
import { freePort, supervise } from "./processes.ts";

/** PostgreSQL refuses to run as root. */
function unprivileged() {
  if (process.getuid?.() !== 0) return {};
  const idOf = (flag) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return { uid: idOf("-u"), gid: idOf("-g") };
}

/** `settings` are postgresql.conf's. Without `fsync`, data survives a killed process but no power cut. */
export async function startPostgres(settings = {}) {
  const program = findPostgres();
  if (!program) throw new Error("No PostgreSQL was found. `npm test` installs one.");
  const bin = dirname(realpathSync(program));
  const [port, dir] = [await freePort(), mkdtempSync(join(tmpdir(), "battleship-postgres-"))];
  const user = { ...unprivileged(), cwd: dir };
  if (user.uid) chownSync(dir, user.uid, user.gid);
  const initArgs = ["-D", dir, "-U", "postgres", "-E", "UTF8", "--no-locale", "--no-sync"];
  await promisify(execFile)(join(bin, "initdb"), initArgs, user);
  const all = { port, listen_addresses: "127.0.0.1", unix_socket_directories: "", fsync: "off" };
  const args = Object.entries({ ...all, ...settings }).map(([name, value]) => `--${name}=${value}`);
  const urlOf = (name) => `postgres://postgres@127.0.0.1:${port}/${name}`;
  let child;

  async function start() {
    child = supervise(spawn(program, ["-D", dir, ...args], user));
    await child.waitFor(/ready to accept connections/);
  }
  await start();

  /** One statement, through a client that the server does not use. */
  async function query(sql, url = urlOf("postgres")) {
    const client = new pg.Client(url).on("error", () => undefined);
    await client.connect();
    return (await client.query(sql).finally(() => client.end())).rows;
  }

  return {
    ...{ port, dir, bin, start, query },
    get pid() {
      return child.pid;
    },
    /** The URL of a new, empty database. */
    async createDatabase() {
      const name = `test_${randomUUID().replaceAll("-", "")}`;
      await query(`create database ${name}`);
      return urlOf(name);
    },
    /** SIGQUIT ends all its processes at once, with no checkpoint, as a crash would. */
    kill: (signal = "SIGQUIT") => child.kill(signal),
    async stop() {
      await child.kill("SIGQUIT");
      rmSync(dir, { recursive: true, force: true });
    },
  };
}
