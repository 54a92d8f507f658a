/** A `battleship serve` for one test, which touches none of the user's games. */
import { spawn } from "node:child_process";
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
  const args = [
    "--import",
    EXIT_WITH_PARENT,
    COMMAND,
    "serve",
    "--host",
    "127.0.0.1",
    "--port",
    "0",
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
  const closed = new Promise((resolve) => child.on("close", resolve));

  async function stop(): Promise<void> {
    child.stdin.destroy();
    await closed;
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }

  const url = await new Promise<string | null>((resolve) => {
    createInterface(child.stdout).on("line", (line) => {
      const found = /Local: +(http:\/\/[^\s"]+)/.exec(line)?.[1];
      if (found) resolve(found);
    });
    void closed.then(() => resolve(null));
  });
  if (url !== null) return { url, loadToken, stop };
  await stop();
  throw new Failure(`The local server did not start. ${firstError}`);
}
