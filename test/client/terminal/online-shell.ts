/** `play` and `watch` as a script runs them: the built command, over pipes. */
import { spawn } from "node:child_process";
import { onTestFailed, onTestFinished } from "vitest";
import { startLocalNode } from "../../support/local-node.ts";
import { cleanEnv, COMMAND } from "../../support/node-process.ts";
import { supervise } from "../../support/processes.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";

export async function startServerAndUser(settings = {}) {
  const node = await startLocalNode(undefined, settings);
  return { node, url: node.url, user: newUser() };
}

/** A user with an empty config folder, which is also where their commands run. */
export function newUser(variables = {}) {
  const folder = temporaryFolder();

  const start = (...args) => launch([], args);
  /** The command treats its input as typed at a terminal, though it comes through a pipe. */
  const startTyping = (...args) =>
    launch(["--import", "data:text/javascript,process.stdin.isTTY=true"], args);

  function launch(nodeFlags, args) {
    const env = cleanEnv({ XDG_CONFIG_HOME: folder, ...variables });
    const child = spawn(process.execPath, [...nodeFlags, COMMAND, ...args], { env, cwd: folder });
    const shell = supervise(child);
    onTestFinished(() => shell.kill());
    // A time-out does not say what was printed instead.
    onTestFailed(() => console.error(`battleship ${args.join(" ")}\n${shell.output()}`));
    return {
      ...shell,
      type: (...lines) => child.stdin.write(lines.map((line) => `${line}\n`).join("")),
      endInput: () => child.stdin.end(),
      invitation: async () => (await shell.waitFor(/Invite a friend: (\S+)\s/))[1],
    };
  }

  async function run(args, lines = []) {
    const shell = start(...args);
    if (lines.length > 0) shell.type(...lines);
    shell.endInput();
    return { status: await shell.exited, output: shell.output() };
  }

  return { folder, start, startTyping, run };
}
