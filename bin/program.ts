/** Reads the command line, and is the one place that reports a failure and sets the exit status. */
import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { Failure, USAGE_STATUS } from "../client/terminal/failure.ts";
import { plainText } from "../client/terminal/plain-text.ts";

const SUBCOMMANDS: Record<string, () => Promise<{ add(program: Command): void }>> = {
  serve: () => import("./commands/serve.ts"),
  backup: () => import("./commands/backup.ts"),
  restore: () => import("./commands/restore.ts"),
  admin: () => import("./commands/admin.ts"),
  play: () => import("./commands/play.ts"),
  watch: () => import("./commands/watch.ts"),
  games: () => import("./commands/games.ts"),
  rooms: () => import("./commands/rooms.ts"),
  login: () => import("./commands/login.ts"),
  logout: () => import("./commands/logout.ts"),
  decline: () => import("./commands/decline.ts"),
  solo: () => import("./commands/solo.ts"),
  hotseat: () => import("./commands/hotseat.ts"),
  check: () => import("./commands/check.ts"),
  bots: () => import("./commands/bots.ts"),
  load: () => import("./commands/load.ts"),
};

/** On a dead link, a closed WebSocket would keep these alive for 30 s, waiting for the server's reply. */
const ONLINE_SUBCOMMANDS = ["play", "watch", "games", "login"];
const CLOSE_GRACE_MS = 1000;

const EXAMPLES = `
Examples:
  battleship serve
  battleship play --preset hunt --fleet my-fleet.txt
  battleship play http://192.168.1.20:3000/r/K7M2QX9P
  battleship solo 10
  battleship check my-fleet.csv`;

export async function runProgram(args: string[]): Promise<void> {
  watchOutput();
  const program = new Command("battleship")
    .description("Battleship for two remote players and their spectators.")
    .version(readVersion())
    .enablePositionalOptions()
    .addHelpText("after", EXAMPLES)
    .exitOverride();
  // Only the named subcommand is loaded, so that a console game starts at once. Help needs all.
  const named = Object.entries(SUBCOMMANDS).filter(([name]) => name === args[0]);
  for (const [, load] of named.length > 0 ? named : Object.entries(SUBCOMMANDS)) {
    (await load()).add(program);
  }
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    process.exitCode = report(error);
  }
  if (ONLINE_SUBCOMMANDS.includes(args[0] ?? ""))
    setTimeout(exitWhenWritten, CLOSE_GRACE_MS).unref();
}

function exitWhenWritten(): void {
  // eslint-disable-next-line no-restricted-properties -- The status is set and the output is flushed.
  process.stdout.write("", () => process.stderr.write("", () => process.exit()));
}

/** By the package's own name, which resolves from the source and from dist alike. */
function readVersion(): string {
  const manifest = createRequire(import.meta.url)("battleship/package.json") as { version: string };
  return manifest.version;
}

/**
 * When the output fails nobody sees the answers, so the input is closed too, which ends a game but
 * not a server. A pipe that its reader closed, as `head` does, is not reported as a failure.
 */
function watchOutput(): void {
  let failed = false;
  process.stdout.on("error", ({ code, message }: NodeJS.ErrnoException) => {
    if (failed) return;
    failed = true;
    process.stdin.destroy();
    if (code === "EPIPE" || code === "ECONNRESET") return;
    process.exitCode = report(new Failure(`Cannot write the output: ${message}`));
  });
  // An error on standard error cannot be reported, and the exit status must stay the failure's own.
  process.stderr.on("error", () => undefined);
}

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : USAGE_STATUS;
  if (!(error instanceof Failure)) throw error;
  const detail = process.stderr.isTTY && error.detail !== null ? [error.detail] : [];
  for (const line of [error.message, ...detail]) process.stderr.write(`${plainText(line)}\n`);
  return error.status;
}
