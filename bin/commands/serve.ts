/** `battleship serve`: runs a node until it is told to stop. */
import { setFlagsFromString } from "node:v8";
import { Option, type Command } from "commander";
import { Failure } from "../../client/terminal/failure.ts";
import { FLAGS } from "../../server/ops/flags.ts";
import { StartError } from "../../server/ops/start-error.ts";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/**
 * Garbage collector settings for a node that holds thousands of sockets. Only flags that V8 reads
 * each time it uses them belong here: others do nothing, or crash the process.
 */
const V8_FLAGS = [
  // After a burst of work, V8 would allocate every later command's objects as long-lived ones.
  "--no-allocation-site-pretenuring",
  // After a restart the heap grows tenfold in seconds, and full collections would find no garbage.
  "--heap-growing-percent=300",
];
/** On a machine with much memory, V8 would go on letting the heap grow to four times what is in use. */
const SETTLED = { flag: "--heap-growing-percent=60", afterMs: 30_000 };

const EXAMPLES = `
Examples:
  battleship serve
  battleship serve --port 8080 --redis redis://localhost:6379
  battleship serve --public-url https://ships.example.com --trust-proxy loopback`;

export function add(program: Command): void {
  const command = program
    .command("serve")
    .description("run the server and the web app")
    .addHelpText("after", EXAMPLES)
    .action(serve);
  for (const { flag, value, variable, help } of Object.values(FLAGS)) {
    command.addOption(new Option(`${flag} <${value}>`, help).env(variable));
  }
}

async function serve(flags: Record<string, string>): Promise<void> {
  // Compose files and hosts pass a variable that is not set as an empty one.
  const options = Object.fromEntries(Object.entries(flags).filter(([, value]) => value !== ""));
  for (const flag of V8_FLAGS) setFlagsFromString(flag);
  setTimeout(setFlagsFromString, SETTLED.afterMs, SETTLED.flag).unref();
  const { startServer } = await import("../../server/index.ts");
  const starting = startServer(options).catch((error: unknown) => {
    throw error instanceof StartError ? new Failure(error.message) : error;
  });
  // `on`, not `once`: one Ctrl-C arrives from the terminal and again from npm, during the shutdown.
  const stopping = new Promise((resolve) => STOP_SIGNALS.map((name) => process.on(name, resolve)));
  const server = await starting;
  await stopping;
  await server.close();
}
