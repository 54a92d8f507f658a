/** Ports and child processes for tests. */
import { EventEmitter, once } from "node:events";
import { createServer } from "node:net";

/** A port is given once, because its first taker may not be listening yet. */
const givenPorts = new Set();

/** Below the range from which the system picks its own ports, so a restart finds its port free. */
export async function freePort() {
  for (;;) {
    const port = 10_000 + Math.floor(Math.random() * 20_000);
    if (givenPorts.has(port)) continue;
    givenPorts.add(port);
    const server = createServer().listen(port);
    try {
      await once(server, "listening");
      await new Promise((resolve) => server.close(resolve));
      return port;
    } catch {
      continue;
    }
  }
}

const children = new Set();
process.on("exit", () => children.forEach((child) => child.kill("SIGKILL")));

/** Collects a child's output, and makes sure that it does not outlive the test's process. */
export function supervise(child) {
  children.add(child);
  let output = "";
  const exited = once(child, "close").then(([status, signal]) => {
    children.delete(child);
    return status ?? signal;
  });
  const printed = new EventEmitter();
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => printed.emit("text", (output += text)));
  }

  return {
    pid: child.pid,
    exited,
    output: () => output,
    /** The first match in the output. Fails, with the output, if the child ends first. */
    async waitFor(pattern) {
      let ended = false;
      while (!pattern.test(output)) {
        if (ended) throw new Error(`The process ended before printing ${pattern}:\n${output}`);
        await Promise.race([once(printed, "text"), exited.then(() => (ended = true))]);
      }
      return pattern.exec(output);
    },
    /** Resolves when the child has ended, or at once for a signal that does not end it. */
    async kill(signal = "SIGKILL") {
      child.kill(signal);
      return ["SIGSTOP", "SIGCONT"].includes(signal) ? undefined : exited;
    },
  };
}
