/** Values that the first node to need them makes, and that all nodes then share. */
import type { Database } from "./database.ts";

/** The setting by which nodes know that they use one database. A copy must not keep it. */
export const DATABASE_ID = "id";

export async function sharedSetting(
  database: Database,
  name: string,
  make: () => string,
): Promise<string> {
  const stored = database.selectFrom("settings").select("value").where("name", "=", name);
  const found = await stored.executeTakeFirst();
  if (found) return found.value;
  await database
    .insertInto("settings")
    .values({ name, value: make() })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return (await stored.executeTakeFirstOrThrow()).value;
}
