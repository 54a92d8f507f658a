/** The benchmark's processes: each wait has a time-out, and none outlives the run. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { SetupError } from "../../../scripts/setup/script.js";

const TIMEOUT_MS = 240_000;
const MAX_OUTPUT_CHARACTERS = 4000;
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** If one process ends, or the user interrupts, whatever is being waited for fails. */
export class ChildProcesses {
  #running = new Map();
  #fail;
  #failure = new Promise((_, reject) => (this.#fail = reject));
  #interrupt = () => this.#fail(new SetupError("Interrupted."));
  #killAll = () => this.#running.forEach((_, child) => child.kill("SIGKILL"));

  constructor() {
    this.#failure.catch(() => undefined);
    for (const signal of STOP_SIGNALS) process.on(signal, this.#interrupt);
    process.on("exit", this.#killAll);
  }

  /**
   * Resolves once the process has printed `ready`. `request` runs a task of its `handleRequests`.
   */
  async start(title, [program, ...args], ready) {
    // No other variable is passed on: the user's REDIS_URL or NODE_OPTIONS would skew the results.
    const env = { PATH: process.env.PATH, NODE_ENV: "production" };
    const child = spawn(program, args, { env, stdio: ["ignore", "pipe", "pipe", "ipc"] });
    let output = "";
    const fail = (cause) => this.#fail(new SetupError(`${title} ${cause}.\n${output}`));
    child.on("error", (error) => fail(`failed: ${error.message}`));
    const ended = new Promise((resolve) => child.once("close", resolve));
    this.#running.set(child, ended);
    let isKilled = false;
    void ended.then(() => isKilled || fail("ended early"));

    const withTimeout = (promise, task) => {
      const timer = setTimeout(fail, TIMEOUT_MS, `took over ${TIMEOUT_MS / 1000} s to ${task}`);
      return Promise.race([promise, this.#failure]).finally(() => clearTimeout(timer));
    };
    const started = new Promise((resolve) => {
      const read = (text) => {
        output = (output + text).slice(-MAX_OUTPUT_CHARACTERS);
        if (ready.test(output)) resolve();
      };
      for (const stream of [child.stdout, child.stderr]) stream.on("data", read);
    });
    await withTimeout(started, "start");

    return {
      pid: child.pid,
      kill() {
        isKilled = true;
        child.kill("SIGKILL");
        return ended;
      },
      request(task, argument) {
        child.send({ task, argument });
        const reply = new Promise((resolve) => {
          child.on("message", function onMessage(message) {
            // Colyseus sends messages of its own, meant for a process manager.
            if (message.task !== task) return;
            child.off("message", onMessage);
            resolve(message.value);
          });
        });
        return withTimeout(reply, task);
      },
    };
  }

  async stop() {
    this.#killAll();
    await Promise.all(this.#running.values());
    for (const signal of STOP_SIGNALS) process.off(signal, this.#interrupt);
  }
}
