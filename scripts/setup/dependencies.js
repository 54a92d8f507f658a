/** Keeps node_modules in step with the lock file and with the version of Node. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "./child.js";
import { withLock } from "./lock.js";
import { readJson } from "./project.js";
import { say, SetupError } from "./script.js";

// Not `npm ci`, which would delete packages under a running server. No scripts, because `prepare`
// would wait for our lock. The last two undo flags that an outer npm passes in the environment.
const INSTALL = ["install", "--no-save", "--include=dev", "--no-audit", "--no-fund"];
const INSTALL_ONLY = ["--ignore-scripts", "--global=false", "--dry-run=false"];

/** @type {(root: string) => [string, { version: string, optional?: true, dev?: true }][]} */
export const lockedPackages = (root) =>
  Object.entries(readJson(join(root, "package-lock.json"))?.packages ?? {});

/** Whether the packages are there in their locked versions. @param {string} root */
export function hasLockedPackages(root, { omitDev = false } = {}) {
  const needed = lockedPackages(root).filter(([path, { dev }]) => path && !(omitDev && dev));
  const missing = needed.filter(([path, { version, optional }]) => {
    const installed = readJson(join(root, path, "package.json"));
    return installed ? installed.version !== version : !optional;
  });
  return needed.length > 0 && missing.length === 0;
}

/** @param {string} root */
export async function installDependencies(root, env = process.env) {
  // npm skips the native packages that do not suit the Node that runs it, so that Node is recorded.
  const stamp = join(root, "node_modules/.installed-by.json");
  const node = `${process.version} ${process.platform} ${process.arch}`;
  const isCurrent = () => readJson(stamp) === node && hasLockedPackages(root);
  if (isCurrent()) return;
  await withLock(root, async () => {
    if (isCurrent()) return;
    say("Installing dependencies...");
    // On Windows npm is a batch file, which only a shell can run.
    const shell = process.platform === "win32";
    const status = await run("npm", [...INSTALL, ...INSTALL_ONLY], { cwd: root, env, shell });
    if (status !== 0) throw new SetupError("npm could not install the dependencies; see above.");
    writeFileSync(stamp, JSON.stringify(node));
  });
}
