/** Today's build and those of earlier releases, each used through its package.json alone. */
import { execFile } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";
import { freePort } from "../../support/processes.ts";
import { launch } from "../scratch.ts";

const ROOT = join(import.meta.dirname, "../../..");
const run = promisify(execFile);

export const today = openBuild(ROOT);

/** Unpacks a commit into an empty folder, and builds it with the dependencies that it locked. */
export async function buildCommit(commit, folder) {
  const archive = join(folder, "source.tar");
  await run("git", ["archive", "--output", archive, commit], { cwd: ROOT }).catch((cause) => {
    const advice = "A shallow clone needs `git fetch --unshallow`.";
    throw new Error(`Cannot read the commit ${commit}. ${advice}`, { cause });
  });
  await run("tar", ["-xf", archive], { cwd: folder });
  // Its `prepare` script builds it.
  await run("npm", ["ci", "--prefer-offline", "--no-audit", "--no-fund"], { cwd: folder });
  return openBuild(folder);
}

/** Whatever is started through a build ends with the test at the latest. */
function openBuild(folder) {
  const load = createRequire(join(folder, "package.json"));
  const command = [process.execPath, join(folder, load("./package.json").bin.battleship)];
  const sdk = load("battleship/client");

  return {
    game: load("battleship/game"),
    newSecret: sdk.newSecret,

    /** A client of this build's SDK. Without a secret it can only watch. */
    connect(url, secret = undefined) {
      const client = sdk.connect(url, { secret });
      onTestFinished(() => client.close());
      return client;
    },

    /** This build's `battleship` command, with no input. */
    run: (args, env) => launch([...command, ...args], { env, stdio: ["ignore", "pipe", "pipe"] }),

    async serve(redisUrl, port = undefined, settings = {}) {
      port ??= await freePort();
      const env = { HOST: "127.0.0.1", PORT: port, REDIS_URL: redisUrl, ...settings };
      const node = launch([...command, "serve", "--bot-delay-ms", "0", "--rate-limits", "off"], {
        env,
      });
      await node.waitFor(/Local: /);
      return { url: `http://127.0.0.1:${port}`, port, stop: () => node.kill("SIGTERM") };
    },
  };
}
