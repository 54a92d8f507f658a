/** What `backup` and `restore` share: they find the database as `serve` does. */
import { Option, type Command } from "commander";
import { Failure } from "../client/terminal/failure.ts";
import type { Contents } from "../server/database/backup.ts";
import type { DatabaseAddress } from "../server/database/open.ts";
import { FLAGS } from "../server/ops/flags.ts";
import { StartError } from "../server/ops/start-error.ts";

export function addDatabaseFlags(command: Command): Command {
  for (const { flag, value, variable, help } of [FLAGS.database, FLAGS.dataDir, FLAGS.redis]) {
    const option = new Option(`${flag} <${value}>`, help).env(variable);
    command.addOption(option.hideHelp(flag === FLAGS.redis.flag));
  }
  return command;
}

export async function withDatabaseAddress(
  flags: Record<string, string>,
  work: (address: DatabaseAddress, name: string) => Promise<void>,
): Promise<void> {
  const { readSettings } = await import("../server/ops/settings.ts");
  const open = await import("../server/database/open.ts");
  const options = Object.fromEntries(Object.entries(flags).filter(([, value]) => value !== ""));
  try {
    const address = open.databaseAddressOf(readSettings(options));
    if (!address || (address.engine === "sqlite" && address.path === open.IN_MEMORY)) {
      throw new Failure("These settings give no database on disk. Name one with --database.");
    }
    await work(address, open.describeDatabase(address));
  } catch (error) {
    throw error instanceof StartError ? new Failure(error.message) : error;
  }
}

export function describeContents({ accounts, games, rooms }: Contents): string {
  return `accounts: ${accounts}, archived games: ${games}${rooms > 0 ? `, rooms: ${rooms}` : ""}`;
}
