/** A real Redis of a test's own, on loopback. */
import { spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createClient } from "redis";
import { findRedis } from "../../scripts/tools.js";
import { freePort, supervise } from "./processes.ts";

/** `settings` are redis.conf's, such as `{ appendfsync: "always" }`. With a config it is a Sentinel. */
export async function startRedis(settings = {}, sentinelConfig = undefined) {
  const program = findRedis();
  if (!program) throw new Error("No redis-server was found. `npm test` installs one.");
  const [port, dir] = [
    settings.port ?? (await freePort()),
    mkdtempSync(join(tmpdir(), "battleship-redis-")),
  ];
  const all = { port, dir, bind: "127.0.0.1", save: "", appendonly: "yes", ...settings };
  const args = Object.entries(all).flatMap(([name, value]) => [`--${name}`, String(value)]);
  if (sentinelConfig) {
    writeFileSync(join(dir, "sentinel.conf"), sentinelConfig.join("\n"));
    args.unshift(join(dir, "sentinel.conf"), "--sentinel");
  }
  const url = `redis://127.0.0.1:${port}`;
  let child;

  async function start() {
    child = supervise(spawn(program, args));
    await child.waitFor(/ready to accept connections|\+monitor/i);
  }
  await start();

  return {
    url,
    port,
    dir,
    get pid() {
      return child.pid;
    },
    /** Starts it again, with its data, after a `kill`. */
    start,
    kill: (signal) => child.kill(signal),
    /** One command, through a client that the server does not use. */
    async send(...command) {
      const client = await createClient({
        url,
        password: settings.requirepass,
        socket: { reconnectStrategy: false },
      })
        .on("error", () => undefined)
        .connect();
      return client.sendCommand(command.map(String)).finally(() => client.destroy());
    },
    async stop() {
      await child.kill();
      rmSync(dir, { recursive: true, force: true });
    },
  };
}
