/** Which core each process runs on, and how much CPU it has had. */
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";

/** `{ server, clients, idle }`, or null without taskset and two cores. */
export function chooseCores() {
  let affinity;
  try {
    affinity = taskset("-cp", process.pid);
  } catch {
    return null;
  }
  const [server, clients, ...rest] = [
    ...affinity
      .split(":")
      .at(-1)
      .matchAll(/(\d+)(?:-(\d+))?/g),
  ]
    .map(([, first, last = first]) => [Number(first), Number(last)])
    .flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, n) => first + n));
  return clients === undefined ? null : { server, clients, idle: rest[0] ?? clients };
}

/** Moves every thread of a process. */
export function pin(pid, core) {
  if (core !== undefined) taskset("-acp", core, pid);
}

function taskset(...args) {
  return execFileSync("taskset", args.map(String), { encoding: "utf8", stdio: "pipe" });
}

export const HAS_SCHEDSTAT = existsSync("/proc/self/schedstat");

/** User and system time of all threads. schedstat counts nanoseconds, where stat counts 10 ms. */
export function cpuMsOf(pid) {
  return readdirSync(`/proc/${pid}/task`)
    .map((thread) => parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "utf8")))
    .reduce((sumMs, ns) => sumMs + ns / 1e6, 0);
}
