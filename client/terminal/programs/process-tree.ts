/** Starts a shell command without the user's secrets, and ends it with all that it has started. */
import { spawn, spawnSync, type ChildProcessWithoutNullStreams } from "node:child_process";

export interface ProcessTree {
  child: ChildProcessWithoutNullStreams;
  kill(): void;
}

const SECRET_NAME =
  /^BATTLESHIP_|^(REDIS|DATABASE)_URL$|TOKEN|SECRET|PASSW|CREDENTIAL|(KEY|_AUTH|_PASS|PHRASE)S?(_|$)/i;
const URL_WITH_PASSWORD = /:\/\/[^/\s]*:[^/\s]*@/;
const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;
const IS_WINDOWS = process.platform === "win32";

/** Descriptor 3 closes when we die, even by SIGKILL, and its reader then kills the process group. */
const WATCHDOG = `( (read _ <&3; kill -s KILL 0) >/dev/null 2>&1 & ); exec /bin/sh -c "$1" 3<&-`;

const running = new Set<ProcessTree>();

export function startProcessTree(command: string): ProcessTree {
  const env = withoutSecrets(process.env);
  const child = IS_WINDOWS
    ? spawn(command, { env, shell: true, windowsHide: true })
    : spawn("/bin/sh", ["-c", WATCHDOG, "sh", command], {
        env,
        detached: true,
        stdio: ["pipe", "pipe", "pipe", "pipe"],
      });
  const tree: ProcessTree = {
    child,
    kill() {
      // Only once, since the system may give the id to another process afterwards.
      if (!running.delete(tree)) return;
      if (child.pid !== undefined) killTree(child.pid);
      if (running.size === 0) watchOwnEnd("off");
    },
  };
  if (running.size === 0) watchOwnEnd("on");
  running.add(tree);
  return tree;
}

function withoutSecrets(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const token = env.BATTLESHIP_TOKEN?.trim();
  const isSecret = (name: string, value = ""): boolean =>
    SECRET_NAME.test(name) || URL_WITH_PASSWORD.test(value) || (!!token && value.includes(token));
  return Object.fromEntries(Object.entries(env).filter(([name, value]) => !isSecret(name, value)));
}

function watchOwnEnd(method: "on" | "off"): void {
  process[method]("exit", killAll);
  for (const signal of ENDING_SIGNALS) process[method](signal, dieBy);
}

function killAll(): void {
  for (const tree of running) tree.kill();
}

function dieBy(signal: NodeJS.Signals): void {
  // Another listener ends the command in good order, which stops its programs.
  if (process.listenerCount(signal) > 1) return;
  killAll();
  process.kill(process.pid, signal);
}

function killTree(leader: number): void {
  if (IS_WINDOWS) {
    spawnSync("taskkill", ["/pid", String(leader), "/t", "/f"], { windowsHide: true });
    return;
  }
  // Stopped first, so that the group starts nothing between the listing and the kill.
  if (!signalGroup(leader, "SIGSTOP")) return;
  for (const group of groupsUnder(leader)) signalGroup(group, "SIGKILL");
}

/** The leader's process group, and those that its descendants have made for themselves. */
function groupsUnder(leader: number): Set<number> {
  const listing = spawnSync("ps", ["-A", "-o", "pid=", "-o", "ppid=", "-o", "pgid="]);
  const processes = Array.from(String(listing.stdout).matchAll(/(\d+) +(\d+) +(\d+)/g), (row) => ({
    pid: Number(row[1]),
    parent: Number(row[2]),
    group: Number(row[3]),
  }));
  const groups = new Set([leader]);
  // The loop also visits the groups that it adds.
  for (const group of groups) {
    const members = new Set(processes.filter((each) => each.group === group).map(({ pid }) => pid));
    for (const each of processes) {
      if (members.has(each.parent) && each.group > 1) groups.add(each.group);
    }
  }
  return groups;
}

/** False if the group is gone. */
function signalGroup(group: number, signal: NodeJS.Signals): boolean {
  try {
    return process.kill(-group, signal);
  } catch {
    return false;
  }
}
