/**
 * Row locks that last until the transaction ends. Each is an update that changes nothing, because
 * SQLite has no `for update`. Lock accounts first, and in the order of their ids.
 */
import type { Database } from "./database.ts";
import type { AccountRow } from "./tables.ts";

/** Null if it has been erased. */
export async function lockAccount(transaction: Database, id: string): Promise<AccountRow | null> {
  const row = await transaction
    .updateTable("accounts")
    .set((eb) => ({ bot: eb.ref("bot") }))
    .where("id", "=", id)
    .returningAll()
    .executeTakeFirst();
  return row ?? null;
}

/** A lock for work that has no row of its own. */
export async function lockName(transaction: Database, name: string): Promise<void> {
  await transaction
    .insertInto("settings")
    .values({ name: `lock ${name}`, value: "" })
    .onConflict((conflict) => conflict.column("name").doUpdateSet({ value: "" }))
    .execute();
}
