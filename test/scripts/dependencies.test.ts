import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import semver from "semver";
import { expect, onTestFinished, test } from "vitest";
import { installDependencies, lockedPackages } from "../../scripts/setup/dependencies.js";
import { readJson, ROOT } from "../../scripts/setup/project.js";
import { checkNodeVersion } from "../../scripts/setup/script.js";
import { createSandbox } from "./sandbox.ts";

const ENGINES = readJson(join(ROOT, "package.json")).engines.node;
const upTo = (length) => Array.from({ length }, (_, index) => index);
const NODE_VERSIONS = upTo(32).flatMap((major) => upTo(30).map((minor) => `${major}.${minor}.0`));

/** A project that needs one package, with an npm that only records its calls. */
function createProject() {
  const box = createSandbox();
  const packages = {
    "": {},
    "node_modules/needed": { version: "2.0.0" },
    "node_modules/for-another-system": { version: "1.0.0", optional: true },
  };
  box.write("package-lock.json", JSON.stringify({ packages }));
  box.program("bin/npm", "/bin/mkdir -p node_modules");
  return {
    put: (version) => box.write("node_modules/needed/package.json", JSON.stringify({ version })),
    /** Returns the number of times that npm has run. */
    async install() {
      await installDependencies(box.root, box.machine().env);
      return box.calls().length;
    },
  };
}

test("npm runs only when a package is missing or not in its locked version", async () => {
  const project = createProject();
  const runsSoFar = [];
  for (const version of [null, "1.0.0", "2.0.0"]) {
    if (version) project.put(version);
    runsSoFar.push(await project.install());
  }

  expect(runsSoFar).toEqual([1, 2, 2]);
});

test("npm runs once for packages that an unknown or another Node installed", async () => {
  const project = createProject();
  project.put("2.0.0");
  expect([await project.install(), await project.install()]).toEqual([1, 1]);

  const { version } = process;
  onTestFinished(() => void Object.defineProperty(process, "version", { value: version }));
  Object.defineProperty(process, "version", { value: "v99.0.0" });
  expect([await project.install(), await project.install()]).toEqual([2, 2]);
});

test("a failed install is one sentence", async () => {
  const box = createSandbox();
  box.program("bin/npm", "exit 1");

  await expect(installDependencies(box.root, box.machine().env)).rejects.toThrow("npm could not");
});

test("engines names exactly the versions of Node that every locked package supports", () => {
  const ranges = lockedPackages(ROOT).flatMap(
    ([path, { engines }]) => (path && engines?.node) || [],
  );
  const suitsAll = (version) => ranges.every((range) => semver.satisfies(version, range));

  expect(NODE_VERSIONS.filter((version) => semver.satisfies(version, ENGINES))).toEqual(
    NODE_VERSIONS.filter(suitsAll),
  );
});

test("the scripts refuse, by name, exactly the versions of Node that engines leaves out", () => {
  for (const version of NODE_VERSIONS) {
    const check = () => checkNodeVersion(version);
    if (semver.satisfies(version, ENGINES)) expect(check).not.toThrow();
    else expect(check).toThrow(version);
  }
});

test("on Node 22.11, starting says which versions work and does nothing else", () => {
  const pretend = `Object.defineProperty(process.versions, "node", { value: "22.11.0" })`;
  const args = ["--import", `data:text/javascript,${pretend}`, "scripts/run.js", "start", "--help"];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: ROOT });

  expect([status, `${stdout}${stderr}`]).toEqual([
    1,
    "Battleship needs Node 20.19 or a later 20.x, 22.13 or a later 22.x, or 24.0 or later. This is Node 22.11.0.\n",
  ]);
});

test("the lock file names no registry", () => {
  expect(readFileSync(join(ROOT, "package-lock.json"), "utf8")).not.toContain('"resolved"');
});
