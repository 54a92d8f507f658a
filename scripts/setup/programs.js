/** Installs the programs, other than Node, that the system tests run. */
import { createInterface } from "node:readline/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import {
  findChromium,
  findFirefox,
  findMiniBrowser,
  findNginx,
  findPostgres,
  findProgram,
  findPythonWith,
  findRedis,
  findWebKitDriver,
  findXvfb,
  MACHINE,
} from "../tools.js";
import { run } from "./child.js";
import { say, SetupError } from "./script.js";

/** @typedef {(machine: typeof MACHINE) => string | null} Finder */
/** @typedef {{ name: string, find: Finder, apt: string, brew?: string }} Program */

/** @type {Program[]} */
export const PROGRAMS = [
  { name: "redis-server 7 or later", find: findRedis, apt: "redis-server", brew: "redis" },
  // Homebrew's Chromium is unsigned, so macOS refuses to start it.
  { name: "Chromium or Chrome", find: findChromium, apt: "chromium", brew: "google-chrome" },
  { name: "nginx", find: findNginx, apt: "nginx", brew: "nginx" },
  { name: "PostgreSQL 14 or later", find: findPostgres, apt: "postgresql", brew: "postgresql@17" },
];

/** For `npm run test:engines` alone. Homebrew has no WebKitGTK for macOS. @type {Program[]} */
export const ENGINE_PROGRAMS = [
  { name: "Firefox 140 or later", find: findFirefox, apt: "firefox-esr" },
  {
    name: "WebKitGTK's WebDriver and MiniBrowser",
    find: (machine) => findMiniBrowser(machine) && findWebKitDriver(machine),
    apt: "webkit2gtk-driver",
  },
  { name: "Xvfb", find: findXvfb, apt: "xvfb" },
  ...["socketio", "websocket", "requests"].map((module) => ({
    name: `Python's ${module}`,
    find: (/** @type {typeof MACHINE} */ machine) => findPythonWith(module, machine),
    apt: `python3-${module}`,
  })),
];

/** In place while Debian's package installs, so that it makes and starts no cluster of its own. */
const NO_CLUSTER = {
  source: fileURLToPath(new URL("no-cluster.conf", import.meta.url)),
  target: "/etc/postgresql-common/createcluster.d/battleship-no-cluster.conf",
};

/** The programs that a run of Vitest with these arguments needs. @param {string[]} args */
export function programsFor(args) {
  const options = /** @type {const} */ ({
    project: { type: "string", multiple: true },
    config: { type: "string" },
  });
  const { project, config } = parseArgs({ args, options, strict: false }).values;
  if (String(config).includes("test/engines/")) return ENGINE_PROGRAMS;
  return project?.every((name) => name === "unit") ? [] : PROGRAMS;
}

/** Installs those that are missing, or says how to. @param {Program[]} programs */
export async function installPrograms(programs, { machine = MACHINE, confirm = ask } = {}) {
  const missing = programs.filter(({ find }) => !find(machine));
  if (missing.length === 0) return;
  const need = `The tests need ${missing.map(({ name }) => name).join(", and ")}.`;
  if (machine.platform === "darwin" && missing.some(({ brew }) => !brew)) {
    const packages = missing.map(({ apt }) => apt).join(" ");
    throw new SetupError(`${need} They run on Linux only. Debian's packages are: ${packages}`);
  }
  const commands = installCommands(missing, machine);
  const line = commands.map((words) => words.join(" ")).join(" && ");
  const advice = `To install by hand, run:\n  ${line}\n\`npm run test:unit\` needs only Node.`;
  const manager = machine.platform === "darwin" ? "brew" : "apt-get";
  if (!findProgram([manager], machine)) throw new SetupError(`${need} ${advice}`);

  say(`${need} Installing with:\n  ${line}`);
  if (machine.hasTerminal && !(await confirm())) throw new SetupError(advice);
  let status = 0;
  // Only the install's status counts: one dead source fails an update, and the install may still work.
  for (const [name = "", ...args] of commands) {
    const program = findProgram([name], machine);
    const ended = program ? await run(program, args, { env: machine.env }) : 1;
    if (args.includes("install")) status = ended;
  }
  if (status !== 0) throw new SetupError(`The installation failed. ${advice}`);
  const absent = missing.find(({ find }) => !find(machine));
  if (absent) throw new SetupError(`${manager} did not bring ${absent.name}. Put one on PATH.`);
}

/** @param {Program[]} programs @param {typeof MACHINE} machine */
function installCommands(programs, { platform, isRoot, hasTerminal }) {
  if (platform === "darwin")
    return [["brew", "install", ...programs.flatMap(({ brew }) => brew ?? [])]];
  // With no terminal, sudo must fail rather than wait for a password.
  const sudo = isRoot ? [] : ["sudo", ...(hasTerminal ? [] : ["-n"])];
  const packages = programs.map(({ apt }) => apt);
  // A machine that has just started may be installing its own updates.
  const options = ["-y", "--no-install-recommends", ...packages, "-o", "DPkg::Lock::Timeout=120"];
  const install = ["apt-get", "install", ...options];
  const { source, target } = NO_CLUSTER;
  const steps = packages.includes("postgresql")
    ? [["install", "-D", "-m644", source, target], install, ["rm", "-f", target]]
    : [install];
  return [["apt-get", "update"], ...steps].map((words) => [...sudo, ...words]);
}

async function ask() {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl-C and Ctrl-D close the prompt with no answer.
  const closed = new Promise((resolve) => terminal.once("close", () => resolve("no")));
  const answer = await Promise.race([terminal.question("Go ahead? [Y/n] ").catch(String), closed]);
  terminal.close();
  return /^(y|yes)?$/i.test(answer.trim());
}
