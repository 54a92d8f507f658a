/** `battleship restore`: fills an empty database from a backup. */
import { resolve } from "node:path";
import type { Command } from "commander";
import { addDatabaseFlags, describeContents, withDatabaseAddress } from "../database-flags.ts";

const EXAMPLES = `
Examples:
  battleship restore monday.sqlite
  DATABASE_URL=postgres://battleship@localhost/restored battleship restore monday.sqlite`;

export function add(program: Command): void {
  addDatabaseFlags(program.command("restore"))
    .description("fill an empty database, of either engine, from a backup")
    .argument("<file>", "a file that `battleship backup` made")
    .addHelpText("after", EXAMPLES)
    .action((file: string, flags: Record<string, string>) =>
      withDatabaseAddress(flags, async (address, name) => {
        const { restore } = await import("../../server/database/backup.ts");
        const { rooms, ...lasting } = await restore(resolve(file), address);
        const isLeft = address.engine === "postgres" && rooms > 0;
        const contents = describeContents({ ...lasting, rooms: isLeft ? 0 : rooms });
        process.stdout.write(`Restored ${file} into ${name} (${contents}).\n`);
        if (!isLeft) return;
        process.stdout.write(
          `PostgreSQL keeps no rooms, and the backup has ${rooms}. If the data folder no longer has them, restore it there too.\n`,
        );
      }),
    );
}
