/** `battleship decline`: turns a challenge down. */
import type { Command } from "commander";

const EXAMPLES = `
Examples:
  battleship decline https://ships.example.com/r/K7M2QX9P`;

export function add(program: Command): void {
  program
    .command("decline")
    .description('decline a challenge that "games" lists')
    .argument("<url>", "the challenge's link, or its room code on localhost:3000")
    .option("--identity <name>", "decline as another of your identities", "default")
    .addHelpText("after", EXAMPLES)
    .action(async (url: string, { identity }: { identity: string }) => {
      const { decline } = await import("../../client/terminal/online/account-games.ts");
      await decline(url, identity);
    });
}
