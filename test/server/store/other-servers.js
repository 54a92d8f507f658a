/**
 * `npm run test:stores [FOLDER...]`: runs the store's tests on the `redis-server` in each folder. With
 * no folder it installs Valkey and Redis 8 from conda-forge, which needs micromamba.
 */
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { ROOT } from "../../../scripts/setup/project.js";
import { runScript, SetupError } from "../../../scripts/setup/script.js";

const PACKAGES = { valkey: "valkey-server", "redis-8": "redis-server=8" };

function install([name, spec]) {
  const prefix = join(ROOT, "node_modules/.cache/stores", name);
  if (!existsSync(join(prefix, "bin/redis-server"))) {
    const args = [
      "create",
      "-q",
      "-y",
      "-p",
      prefix,
      "--override-channels",
      "-c",
      "conda-forge",
      spec,
    ];
    if (spawnSync("micromamba", args, { stdio: "inherit" }).status !== 0) {
      throw new SetupError(
        `micromamba did not install ${spec}. Install it, or name a folder that has a redis-server.`,
      );
    }
  }
  return join(prefix, "bin");
}

runScript(async () => {
  const given = process.argv.slice(2).map((folder) => resolve(folder));
  for (const folder of given.length > 0 ? given : Object.entries(PACKAGES).map(install)) {
    // Otherwise the tests would find the usual Redis further along the PATH, and pass on that.
    if (spawnSync(join(folder, "redis-server"), ["--version"], { stdio: "inherit" }).status !== 0) {
      throw new SetupError(`${folder} has no redis-server that runs.`);
    }
    // Redis 8 exits if the environment names a locale that is not installed.
    const env = { ...process.env, PATH: folder + delimiter + process.env.PATH, LC_ALL: "C" };
    const args = [join(ROOT, "scripts/run.js"), "test", "test/server/store"];
    if (spawnSync(process.execPath, args, { env, stdio: "inherit" }).status !== 0)
      process.exitCode = 1;
  }
});
