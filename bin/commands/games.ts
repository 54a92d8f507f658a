/** `battleship games`: lists the player's games. */
import type { Command } from "commander";

const EXAMPLES = `
Examples:
  battleship games                         on every server that you have played on
  battleship games https://ships.example.com --identity bo`;

export function add(program: Command): void {
  program
    .command("games")
    .description("list your online games and challenges, your turn first")
    .argument("[server]", "ask only this server")
    .option("--identity <name>", "list the games of another of your identities", "default")
    .addHelpText("after", EXAMPLES)
    .action(async (url: string | undefined, { identity }: { identity: string }) => {
      const { listGames } = await import("../../client/terminal/online/games.ts");
      await listGames(url, identity);
    });
}
