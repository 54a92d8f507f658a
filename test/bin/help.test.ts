import { spawn } from "node:child_process";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { COMMAND, runCommand } from "../support/node-process.ts";
import { supervise } from "../support/processes.ts";

const SUBCOMMANDS = [
  "serve",
  "backup",
  "restore",
  "play",
  "watch",
  "games",
  "rooms",
  "login",
  "logout",
  "decline",
  "solo",
  "hotseat",
  "check",
  "bots",
  "load",
];

async function run(...args) {
  const child = runCommand(args);
  return { status: await child.exited, output: child.output() };
}

test("the help lists every subcommand, and gives examples", async () => {
  const { status, output } = await run("--help");
  expect(status).toBe(0);
  for (const name of SUBCOMMANDS) expect(output).toMatch(new RegExp(`^  ${name} `, "m"));
  expect(output).toContain("Examples:\n  battleship ");
});

test.each(SUBCOMMANDS)("the help of %s gives examples", async (name) => {
  const { status, output } = await run(name, "--help");
  expect(status).toBe(0);
  expect(output).toContain(`Examples:\n  battleship ${name}`);
});

test("--version gives the package's version", async () => {
  expect(await run("--version")).toEqual({ status: 0, output: `${manifest.version}\n` });
});

test("a mistyped subcommand gets a suggestion, and status 2", async () => {
  expect(await run("sollo")).toEqual({ status: 2, output: expect.stringContaining("mean solo?") });
});

test.each([
  [["--help"], "stdout", 0],
  [["hotseat"], "stdout", 0],
  [["solo", "4"], "stderr", 2],
])("%j ends quietly when its %s is closed", async (args, stream, status) => {
  const child = spawn(process.execPath, [COMMAND, ...args]);
  child[stream].destroy();
  const command = supervise(child);
  expect(await command.exited).toBe(status);
  expect(command.output()).toBe("");
});
