/** A `battleship serve` for one test, which touches none of the user's games. */
import { spawn, type ChildProcess } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { newSecret } from "../sdk/secret.ts";
import { Failure } from "../terminal/failure.ts";

export interface LocalServer {
  url: string;
  loadToken: string;
  /** Kills it as a crash would, and starts it again on the same port and data. */
  restart(): Promise<void>;
  stop(): Promise<void>;
}

const EXTENSION = extname(import.meta.url);
const COMMAND = fileURLToPath(new URL(`../../bin/battleship${EXTENSION}`, import.meta.url));
const EXIT_WITH_PARENT = new URL(`./exit-with-parent${EXTENSION}`, import.meta.url).href;

/** `serverVariables` are the names of the settings that it must not inherit. */
export async function startLocalServer(serverVariables: string[]): Promise<LocalServer> {
  const folder = await mkdtemp(join(tmpdir(), "battleship-load-")).catch((error: unknown) => {
    throw new Failure(`Cannot make a folder for the local server: ${(error as Error).message}`);
  });
  const loadToken = newSecret();
  const inherited = Object.entries(process.env).filter(([name]) => !serverVariables.includes(name));
  const env = { ...Object.fromEntries(inherited), LOAD_TOKEN: loadToken, DATA_DIR: folder };
  const removeFolder = (): Promise<void> =>
    rm(folder, { recursive: true, force: true, maxRetries: 5 });
  let running = await serve(env, "0").catch(async (error: unknown) => {
    await removeFolder();
    throw error;
  });
  const { url } = running;
  return {
    url,
    loadToken,
    async restart() {
      running.child.kill("SIGKILL");
      await running.exited;
      running = await serve(env, new URL(url).port);
    },
    async stop() {
      running.child.stdin?.destroy();
      await running.exited;
      await removeFolder();
    },
  };
}

async function serve(
  env: NodeJS.ProcessEnv,
  port: string,
): Promise<{ url: string; child: ChildProcess; exited: Promise<unknown> }> {
  const args = [
    "--import",
    EXIT_WITH_PARENT,
    COMMAND,
    "serve",
    "--host",
    "127.0.0.1",
    "--port",
    port,
  ];
  // Detached, so that Ctrl-C does not stop it before the last shots are answered.
  const child = spawn(process.execPath, [...process.execArgv, ...args], {
    env,
    detached: true,
    windowsHide: true,
  });
  let firstError = "";
  child.stderr.on("data", (text: Buffer) => (firstError ||= String(text).split("\n")[0] ?? ""));
  child.on("error", (error) => (firstError = error.message));
  const exited = new Promise((resolve) => child.on("close", resolve));
  const url = await new Promise<string | null>((resolve) => {
    createInterface(child.stdout).on("line", (line) => {
      const found = /Local: +(http:\/\/[^\s"]+)/.exec(line)?.[1];
      if (found) resolve(found);
    });
    void exited.then(() => resolve(null));
  });
  if (url === null) throw new Failure(`The local server did not start. ${firstError}`);
  return { url, child, exited };
}
