import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import {
  ENGINE_PROGRAMS,
  installPrograms,
  PROGRAMS,
  programsFor,
} from "../../scripts/setup/programs.js";
import { findChromium, findPostgres, findPythonWith, findRedis } from "../../scripts/tools.js";
import { createSandbox } from "./sandbox.ts";

const REDIS = "echo Redis server v=7.0.15";
const CHROMIUM = "echo Chromium 120.0.1";
const INSTALL = "install -y --no-install-recommends redis-server chromium";
const BOTH = PROGRAMS.filter(({ find }) => find === findRedis || find === findChromium);

/** A machine whose package manager, once it is asked to install, brings both programs. */
function withPackageManager(name) {
  const box = createSandbox();
  box.program("store/redis-server", REDIS);
  box.program("store/chromium", CHROMIUM);
  const deliver = `/bin/cp "${box.root}"/store/* "${box.root}/bin"`;
  box.program(`bin/${name}`, `case "$*" in *install*) ${deliver};; esac`);
  return box;
}

test("programs are found on PATH or in the usual places, skipping old or broken ones", async () => {
  const box = withPackageManager("apt-get");
  box.program("bin/redis-server", "echo Redis server v=6.2.1");
  box.program("bin/chromium-browser", "exit 1");
  const valkey = box.program("usual/valkey-server", "echo Valkey server v=8.0.1");
  const chrome = box.program("usual/google-chrome", CHROMIUM);
  await installPrograms(BOTH, { machine: box.machine() });

  expect([findRedis(box.machine()), findChromium(box.machine())]).toEqual([valkey, chrome]);
  expect([box.calls(), box.said()]).toEqual([[], ""]);
});

test("root with no terminal installs without asking, and says so", async () => {
  const [box, confirm] = [withPackageManager("apt-get"), vi.fn()];
  await installPrograms(BOTH, { machine: box.machine(), confirm });

  expect(box.calls()).toEqual(["apt-get update", expect.stringContaining(INSTALL)]);
  expect(box.said()).toContain(`  apt-get update && apt-get ${INSTALL}`);
  expect(confirm).not.toHaveBeenCalled();
});

test("on a terminal, a user who agrees gets only what is missing, through sudo", async () => {
  const box = withPackageManager("apt-get");
  box.program("usual/redis-server", REDIS);
  box.program("bin/sudo", '"$@"');
  const machine = box.machine({ isRoot: false, hasTerminal: true });
  await installPrograms(BOTH, { machine, confirm: async () => true });

  expect(box.calls().at(-2)).toMatch(/^sudo apt-get .*recommends chromium -o /);
});

test("a user who declines gets nothing installed, and the line to run", async () => {
  const box = withPackageManager("apt-get");
  const options = { machine: box.machine({ hasTerminal: true }), confirm: async () => false };

  await expect(installPrograms(BOTH, options)).rejects.toThrow(INSTALL);
  expect(box.calls()).toEqual([]);
});

test("with no terminal, sudo may not ask for a password", async () => {
  const box = withPackageManager("apt-get");
  box.program("bin/sudo", "exit 1");
  const installing = installPrograms(BOTH, { machine: box.machine({ isRoot: false }) });

  await expect(installing).rejects.toThrow(`sudo -n apt-get ${INSTALL}`);
  expect(box.calls().map((call) => call.slice(0, 7))).toEqual(["sudo -n", "sudo -n"]);
});

test("Debian's PostgreSQL is told to make no cluster, for that install only", async () => {
  const box = withPackageManager("apt-get");
  box.program("store/postgres", "echo postgres PostgreSQL 15.4");
  for (const name of ["install", "rm"]) box.program(`bin/${name}`);
  const programs = PROGRAMS.filter(({ find }) => find === findPostgres);
  await installPrograms(programs, { machine: box.machine() });

  const [, put, install, remove] = box.calls();
  const [source, target] = put.replace("install -D -m644 ", "").split(/ (?=\/etc\/)/);
  expect(readFileSync(source, "utf8")).toMatch(/^create_main_cluster = false$/m);
  expect(target).toMatch(/^\/etc\/postgresql-common\/createcluster\.d\/.*\.conf$/);
  expect([install, remove]).toEqual([expect.stringContaining(" postgresql "), `rm -f ${target}`]);
});

test("macOS uses Homebrew, without sudo", async () => {
  const box = withPackageManager("brew");
  await installPrograms(BOTH, { machine: box.machine({ platform: "darwin", isRoot: false }) });

  expect(box.calls()).toEqual(["brew install redis google-chrome"]);
});

test.each([
  ["linux", `apt-get ${INSTALL}`],
  ["darwin", "brew install redis"],
])("with no package manager, %s gets the line to run", async (platform, line) => {
  const machine = createSandbox().machine({ platform });

  await expect(installPrograms(BOTH, { machine })).rejects.toThrow(line);
});

test("a package that brings too old a program is named", async () => {
  const box = withPackageManager("apt-get");
  box.program("store/redis-server", "echo Redis server v=6.0.16");

  await expect(installPrograms(BOTH, { machine: box.machine() })).rejects.toThrow(
    "did not bring redis-server 7 or later.",
  );
});

test("a wrong CHROMIUM_PATH is an error, not a reason to install", async () => {
  const box = withPackageManager("apt-get");
  const machine = box.machine();
  machine.env.CHROMIUM_PATH = `${box.root}/nothing`;

  await expect(installPrograms(BOTH, { machine })).rejects.toThrow(/^CHROMIUM_PATH is /);
  expect(box.calls()).toEqual([]);
});

test("only a run of the unit tests alone needs no programs", () => {
  expect(programsFor(["--project", "unit", "test/shared"])).toEqual([]);
  expect(programsFor(["--project=unit"])).toEqual([]);
  expect(programsFor(["--project=unit", "--project=system"])).toEqual(PROGRAMS);
  expect(programsFor(["unit"])).toEqual(PROGRAMS);
});

test("the other engines are needed by their own command, and by no other", () => {
  expect(programsFor(["--config", "test/engines/vitest.config.ts"])).toEqual(ENGINE_PROGRAMS);
  expect(programsFor(["--config", "test/e2e/vitest.config.ts"])).toEqual(PROGRAMS);
});

test.each([
  ["linux", /apt-get install .* firefox-esr webkit2gtk-driver xvfb python3-socketio /],
  ["darwin", /Linux only.* firefox-esr webkit2gtk-driver /],
])("without the other engines, %s is told what to install", async (platform, advice) => {
  const machine = createSandbox().machine({ platform });

  await expect(installPrograms(ENGINE_PROGRAMS, { machine })).rejects.toThrow(advice);
});

test("a Python that lacks a module is passed over for one that has it", () => {
  const box = createSandbox();
  box.program("bin/python3", "exit 1");
  const python = box.program("usual/python3");

  expect(findPythonWith("socketio", box.machine())).toBe(python);
});
