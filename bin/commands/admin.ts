/** `battleship admin`: moderation from a shell, given the server's own settings. */
import { Option, type Command } from "commander";
import { Failure } from "../../client/terminal/failure.ts";
import { plainText } from "../../client/terminal/plain-text.ts";
import { FLAGS } from "../../server/ops/flags.ts";
import { OutageError } from "../../server/ops/outage-error.ts";
import { StartError } from "../../server/ops/start-error.ts";
import type { AdminTask } from "../admin-tasks.ts";

const TASKS: Record<AdminTask, [argument: string, description: string]> = {
  grant: ["<name>", "make an account a moderator"],
  revoke: ["<name>", "take that role away"],
  ban: ["<name>", "ban an account, for some --hours or for good"],
  unban: ["<name>", "lift an account's ban"],
  find: ["<text>", "find rooms, tournaments and accounts by a code, a link or a name"],
  close: ["<room>", "end a room's game and hide the room; it needs no database"],
  reopen: ["<room>", "show a closed room again"],
  "reset-password": ["<name>", "give an account a new password, and sign it out everywhere"],
};

const SHOWN_FLAGS = [FLAGS.database, FLAGS.dataDir, FLAGS.redis];

const EXAMPLES = `
Each takes the flags and variables of "battleship serve", to find the server's data.

Examples:
  battleship admin grant Ada
  battleship admin ban Mallory --hours 48 --reason "Insults in chat"
  REDIS_URL=redis://localhost:6379 battleship admin close K7M2QX9P`;

export function add(program: Command): void {
  const admin = program
    .command("admin")
    .description("make moderators, ban, and close rooms")
    .addHelpText("after", EXAMPLES);
  for (const [task, [argument, description]] of Object.entries(TASKS)) {
    const command = admin
      .command(task)
      .description(description)
      .argument(argument)
      .action((text: string, flags: Record<string, string>) => run(task as AdminTask, text, flags));
    if (task !== "find")
      command.option("--reason <text>", "for the audit log; a banned player sees it");
    if (task === "ban") command.option("--hours <number>", "how long it lasts (default for good)");
    for (const each of Object.values(FLAGS)) {
      const option = new Option(`${each.flag} <${each.value}>`, each.help).env(each.variable);
      command.addOption(option.hideHelp(!SHOWN_FLAGS.includes(each)));
    }
  }
}

async function run(
  task: AdminTask,
  text: string,
  { reason, hours, ...flags }: Record<string, string>,
): Promise<void> {
  const { runAdminTask } = await import("../admin-tasks.ts");
  const options = Object.fromEntries(Object.entries(flags).filter(([, value]) => value !== ""));
  try {
    const lines = await runAdminTask(task, { text, reason, hours }, options);
    for (const line of lines) process.stdout.write(`${plainText(line)}\n`);
  } catch (error) {
    const isExpected = error instanceof StartError || error instanceof OutageError;
    throw isExpected ? new Failure(error.message) : error;
  }
}
