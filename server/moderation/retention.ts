/** Deletes moderation's rows when their time is over. The privacy page states the same periods. */
import type { Database } from "../database/database.ts";
import { DAY_MS } from "../rooms/log/retention.ts";
import { ABANDONMENT_MEMORY_MS } from "../safeguards/restrictions.ts";

const KEEP_DAYS = { addresses: 7, reports: 90, audit: 365, guestsBlocks: 90, closures: 100 };

export async function purgeModeration(database: Database, now: number): Promise<void> {
  const before = (what: keyof typeof KEEP_DAYS): number => now - KEEP_DAYS[what] * DAY_MS;
  const statements = [
    database.deleteFrom("addresses").where("createdAt", "<", before("addresses")),
    database.deleteFrom("reports").where("updatedAt", "<", before("reports")),
    database.deleteFrom("audit").where("createdAt", "<", before("audit")),
    database.deleteFrom("sanctions").where("expiresAt", "<", now),
    // By then a closed tournament has been deleted. A room stays closed by its own log.
    database
      .deleteFrom("sanctions")
      .where("kind", "in", ["room-closure", "tournament-closure"])
      .where("createdAt", "<", before("closures")),
    database.deleteFrom("abandonments").where("createdAt", "<", now - ABANDONMENT_MEMORY_MS),
    // Only an account's id has a colon.
    database
      .deleteFrom("blocks")
      .where("createdAt", "<", before("guestsBlocks"))
      .where((eb) => eb.or([eb("blocker", "not like", "%:%"), eb("blocked", "not like", "%:%")])),
  ];
  for (const statement of statements) await statement.execute();
}
