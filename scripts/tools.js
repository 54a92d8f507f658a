/** Finds the programs, other than Node, that the tests run. Each function gives a path or null. */
import { spawnSync } from "node:child_process";
import { delimiter, join, resolve } from "node:path";
import { isatty } from "node:tty";
import which from "which";
import { SetupError } from "./setup/script.js";

const { env, platform } = process;
const CHROMES = ["google-chrome-stable", "google-chrome", "chrome", "Google Chrome"];
const BROWSERS = ["chromium", "chromium-browser", "Chromium", ...CHROMES, "msedge"];
const WINDOWS_APPS = ["Chromium", "Google/Chrome", "Microsoft/Edge"].map((n) => `${n}/Application`);
const MAC_APPS = ["Chromium", "Google Chrome"].map((n) => `Applications/${n}.app/Contents/MacOS`);
const WEBKIT_PARENTS = ["/usr/lib/x86_64-linux-gnu", "/usr/lib/aarch64-linux-gnu", "/usr/libexec"];

/** @type {(parents: (string | undefined)[], names: string[]) => string[]} */
const under = (parents, names) => parents.flatMap((p) => (p ? names.map((n) => join(p, n)) : []));

/** This machine. Tests pass a fake one. `usualFolders` are searched after the PATH. */
export const MACHINE = {
  env,
  platform,
  isRoot: process.getuid?.() === 0,
  hasTerminal: isatty(0) && isatty(2),
  usualFolders: [
    ...under(["/opt/homebrew", "/opt/local", "/usr/local", "/usr", "/snap"], ["bin", "sbin"]),
    ...under(["/", env.HOME], ["opt/google/chrome", ...MAC_APPS]),
    ...under([env.ProgramFiles, env["ProgramFiles(x86)"], env.LOCALAPPDATA], WINDOWS_APPS),
    ...under([env.ProgramFiles], ["Redis"]),
    ...under(WEBKIT_PARENTS, ["webkit2gtk-4.1", "webkit2gtk-4.0", "webkitgtk-6.0"]),
    ...[18, 17, 16, 15, 14].flatMap((version) => [
      `/usr/lib/postgresql/${version}/bin`,
      ...under(["/opt/homebrew", "/usr/local"], [`opt/postgresql@${version}/bin`]),
    ]),
  ],
};

/** `CHROMIUM_PATH`, when set, is the only one tried. */
export function findChromium(machine = MACHINE) {
  const chosen = machine.env.CHROMIUM_PATH;
  // Ubuntu's chromium-browser fails unless a snap is installed. On Windows --version opens a window.
  if (!chosen) return findProgram(BROWSERS, machine, machine.platform === "linux" ? 1 : 0);
  if (which.sync(resolve(chosen), { nothrow: true })) return resolve(chosen);
  throw new SetupError(`CHROMIUM_PATH is ${chosen}, which is not a program.`);
}

export const findRedis = (machine = MACHINE) =>
  findProgram(["redis-server", "valkey-server"], machine, 7);

export const findPostgres = (machine = MACHINE) => findProgram(["postgres"], machine, 14);

export const findNginx = (machine = MACHINE) => findProgram(["nginx"], machine);

// Ubuntu's firefox, too, fails unless a snap is installed.
export const findFirefox = (machine = MACHINE) =>
  findProgram(["firefox-esr", "firefox"], machine, 140);

export const findWebKitDriver = (machine = MACHINE) => findProgram(["WebKitWebDriver"], machine);

export const findMiniBrowser = (machine = MACHINE) => findProgram(["MiniBrowser"], machine);

export const findXvfb = (machine = MACHINE) => findProgram(["Xvfb"], machine);

/** The first Python that can import `module`. @param {string} module */
export function findPythonWith(module, machine = MACHINE) {
  const options = { env: machine.env, timeout: 20_000 };
  const canImport = (/** @type {string} */ python) =>
    spawnSync(python, ["-c", `import ${module}`], options).status === 0;
  return findAll(["python3"], machine).find(canImport) ?? null;
}

/** The first of `names` whose major version is at least `oldest`. @param {string[]} names */
export function findProgram(names, machine = MACHINE, oldest = 0) {
  const found = findAll(names, machine);
  return found.find((program) => oldest === 0 || majorVersionOf(program) >= oldest) ?? null;
}

/** @param {string[]} names @param {typeof MACHINE} machine */
function findAll(names, machine) {
  const path = [machine.env.PATH, ...machine.usualFolders].join(delimiter);
  return names.flatMap((name) => which.sync(name, { path, all: true, nothrow: true }) ?? []);
}

/** @param {string} program */
function majorVersionOf(program) {
  const probe = spawnSync(program, ["--version"], { encoding: "utf8", timeout: 20_000 });
  return probe.status === 0 ? Number(/(\d+)\.\d+/.exec(probe.stdout)?.[1]) : 0;
}
