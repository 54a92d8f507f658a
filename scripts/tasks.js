/** What each npm script does. A module that imports a library is loaded after the install. */
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { run } from "./setup/child.js";
import { hasLockedPackages, installDependencies } from "./setup/dependencies.js";
import { build as buildDist, isBuilt } from "./setup/dist.js";
import { commandOf, ROOT } from "./setup/project.js";
import { say, SetupError } from "./setup/script.js";

export { dev } from "./setup/development.js";

/** Installs and builds what is missing, and serves. @param {string[]} args */
export async function start(args) {
  if (!isBuilt(ROOT) || !hasLockedPackages(ROOT, { omitDev: true })) await build(["--if-stale"]);
  // In this process and not a child, so that every signal, even SIGKILL, reaches the server.
  const command = join(ROOT, "dist/bin/battleship.js");
  process.argv.splice(1, Infinity, command, "serve", ...args);
  await import(pathToFileURL(command).href);
}

/** Makes dist. With `--if-stale`, only if a source has changed. @param {string[]} args */
export async function build(args) {
  const ifStale = args.join() === "--if-stale";
  if (args.length > 0 && !ifStale) throw new SetupError("Usage: npm run build [-- --if-stale]");
  await installDependencies(ROOT);
  await buildDist(ROOT, { ifStale });
}

/** npm runs this after an install in a clone, before it packs, and to install from a git URL. */
export async function prepare() {
  const { env } = process;
  // In a global install from git, npm links to its temporary clone and then deletes the clone.
  const isGlobalFromGit = env._PACOTE_NO_PREPARE_ && env.npm_config_global === "true";
  if (isGlobalFromGit && env.npm_config_install_links !== "true") {
    throw new SetupError("To install globally from a git URL, add --install-links to the command.");
  }
  const omitsDev = env.NODE_ENV === "production" && /^(ci|install)$/.test(env.npm_command ?? "");
  if (!omitsDev || hasLockedPackages(ROOT)) await build(["--if-stale"]);
  else say("Not building, because this install left out the development dependencies.");
}

/** Installs and builds what is missing, and runs Vitest. @param {string[]} args */
export async function test(args) {
  await installDependencies(ROOT);
  const { installPrograms, programsFor } = await import("./setup/programs.js");
  await installPrograms(programsFor(args));
  await buildDist(ROOT, { ifStale: true });
  const vitest = [commandOf(ROOT, "vitest"), "run", ...args];
  process.exitCode = await run(process.execPath, vitest, { cwd: ROOT, stdio: "inherit" });
}
