/** A test's own connections to a database, and the fixtures that fill one. */
import { readFileSync } from "node:fs";
import { sql } from "kysely";
import { pino } from "pino";
import { onTestFinished } from "vitest";
import { databaseOn } from "../../../server/database/database.ts";
import { databaseAddressOf, engineAt } from "../../../server/database/open.ts";
import { open } from "../../support/accounts.ts";

export const addressOf = (url) => databaseAddressOf({ database: url });

/** As a node opens it. */
export async function connect(url) {
  const database = await open(url);
  onTestFinished(() => database.destroy());
  return database;
}

export async function connectWithoutMigrating(url) {
  const database = databaseOn(await engineAt(addressOf(url)), pino({ level: "silent" }));
  onTestFinished(() => database.destroy());
  return database;
}

/** Gives each table's rows, as the fixture's own version reads them. */
export async function loadFixture(url, version) {
  const file = new URL(`../../fixtures/database/version-${version}.sql`, import.meta.url);
  const database = await connectWithoutMigrating(url);
  await database.transaction().execute(async (transaction) => {
    for (const statement of readFileSync(file, "utf8").trim().split(/;$/m).filter(Boolean)) {
      await sql.raw(statement).execute(transaction);
    }
  });
  return rowsIn(database);
}

/** By table, without those that only say how the database was made. */
export async function rowsIn(database) {
  const tables = {};
  for (const { name } of await database.withoutPlugins().introspection.getTables()) {
    if (name === "battleship_migrations") continue;
    tables[name] = (await sql.raw(`select * from ${name} order by 1, 2`).execute(database)).rows;
  }
  return tables;
}
