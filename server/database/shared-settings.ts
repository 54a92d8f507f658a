/** Values that the first node to need them makes, and that all nodes then share. */
import type { Database } from "./database.ts";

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
