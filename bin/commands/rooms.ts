/** `battleship rooms`: prints a server's public list. */
import type { Command } from "commander";

const EXAMPLES = `
Examples:
  battleship rooms
  battleship rooms https://ships.example.com`;

export function add(program: Command): void {
  program
    .command("rooms")
    .description("list a server's public rooms, to join or to watch")
    .argument("[server]", "by default localhost:3000")
    .addHelpText("after", EXAMPLES)
    .action(async (url: string | undefined) => {
      const { listRooms } = await import("../../client/terminal/online/public-list.ts");
      await listRooms(url);
    });
}
