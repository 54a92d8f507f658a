/** `battleship backup`: copies the database to a file. */
import { resolve } from "node:path";
import type { Command } from "commander";
import { addDatabaseFlags, describeContents, withDatabaseAddress } from "../database-flags.ts";

const EXAMPLES = `
Examples:
  battleship backup monday.sqlite
  DATABASE_URL=postgres://battleship@localhost/battleship battleship backup monday.sqlite`;

export function add(program: Command): void {
  addDatabaseFlags(program.command("backup"))
    .description("copy the server's database to a new file, while games run")
    .argument("<file>", "a file that does not exist yet")
    .addHelpText("after", EXAMPLES)
    .action((file: string, flags: Record<string, string>) =>
      withDatabaseAddress(flags, async (address, name) => {
        const { backUp } = await import("../../server/database/backup.ts");
        const contents = describeContents(await backUp(address, resolve(file)));
        process.stdout.write(`Saved ${name} as ${file} (${contents}).\n`);
        process.stdout.write("Rooms that are in Redis are not in it.\n");
      }),
    );
}
