/** `npm run dev`: runs the server under a file watcher, behind Vite's development server. */
import { join } from "node:path";
import { parseArgs } from "node:util";
import { run } from "./child.js";
import { installDependencies } from "./dependencies.js";
import { commandOf, ROOT, VITE_CONFIG } from "./project.js";
import { say, SetupError } from "./script.js";

const SERVER_ROUTES = "^/(socket\\.io/|api/|healthz|readyz)";
const WATCH = ["watch", "--clear-screen=false", "--include", "server/**/*.lua"];

/** @param {string[]} args Those of `battleship serve`. */
export async function dev(args) {
  // The Host header is left as it is, so that the server finds the page's origin to be its own.
  const proxy = { [SERVER_ROUTES]: { target: serverAddressOf(args, process.env), ws: true } };
  await installDependencies(ROOT);
  const { createServer } = await import("vite");
  const configFile = join(ROOT, VITE_CONFIG);
  const vite = await createServer({ configFile, clearScreen: false, server: { proxy } });
  const tsx = [commandOf(ROOT, "tsx"), ...WATCH, "bin/battleship.ts", "serve", ...args];
  try {
    await vite.listen();
    say(`The web app reloads on change at ${vite.resolvedUrls?.local[0]}`);
    // Detached, so that tsx gets one signal. At a second it kills the server, and Redis runs on.
    const options = { cwd: ROOT, detached: process.platform !== "win32" };
    process.exitCode = await run(process.execPath, tsx, { ...options, stdio: ["ignore", 1, 2] });
  } finally {
    await vite.close();
  }
}

/** Where `battleship serve` will listen. @param {string[]} args @param {NodeJS.ProcessEnv} env */
export function serverAddressOf(args, env) {
  const options = /** @type {const} */ ({ port: { type: "string" }, host: { type: "string" } });
  const { values } = parseArgs({ args, options, strict: false });
  const port = Number(values.port ?? (env.PORT || 3000));
  const isFixed = Number.isInteger(port) && port >= 1 && port <= 65535;
  if (!isFixed) throw new SetupError("npm run dev needs a fixed port, from 1 to 65535.");
  const host = String(values.host ?? (env.HOST || "127.0.0.1"));
  return `http://${host.includes(":") ? `[${host}]` : host}:${port}`;
}
