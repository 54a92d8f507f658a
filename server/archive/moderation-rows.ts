/** An account's part in moderation's tables: for its export, and for its erasure. */
import type { Evidence } from "../../shared/protocol/moderation.ts";
import type { Database } from "../database/database.ts";
import { markSanctionsChanged } from "../safeguards/sanctions.ts";

/** Reports about the account are left out: they could tell who made them. */
export async function exportModeration(database: Database, id: string): Promise<object> {
  const blocks = database.selectFrom("blocks").select(["name", "createdAt"]).distinct();
  const sanctions = database
    .selectFrom("sanctions")
    .select(["kind", "reason", "createdAt", "expiresAt"]);
  const reports = database
    .selectFrom("reporters")
    .innerJoin("reports", "reports.id", "reporters.report")
    .select(["kind", "room", "note", "reporters.createdAt"]);
  const abandoned = database.selectFrom("abandonments").select(["room", "createdAt"]);
  return {
    blocks: await blocks.where("blocker", "=", id).execute(),
    sanctions: await sanctions.where("subject", "=", id).execute(),
    reportsMade: await reports.where("reporters.player", "=", id).execute(),
    abandonedGames: await abandoned.where("player", "=", id).execute(),
  };
}

/** The audit log keeps what was done, without the name. Reports about others keep their own lines. */
export async function eraseFromModeration(transaction: Database, id: string): Promise<void> {
  const statements = [
    transaction.deleteFrom("reports").where("player", "=", id),
    transaction.deleteFrom("reporters").where("player", "=", id),
    transaction.deleteFrom("addresses").where("player", "=", id),
    transaction.deleteFrom("abandonments").where("player", "=", id),
    transaction.deleteFrom("voidedGames").where("cheat", "=", id),
    transaction.deleteFrom("blocks").where((eb) => eb.or({ blocker: id, blocked: id })),
    transaction
      .updateTable("audit")
      .set({ subject: "", label: "An erased account" })
      .where("subject", "=", id),
  ];
  for (const statement of statements) await statement.execute();
  const lifted = transaction.deleteFrom("sanctions").where("subject", "=", id).returning("id");
  if ((await lifted.execute()).length > 0) await markSanctionsChanged(transaction);

  const query = transaction.selectFrom("reports").select(["id", "evidence"]);
  for (const report of await query.where("opponent", "=", id).execute()) {
    const evidence = JSON.parse(report.evidence) as Evidence;
    evidence.chat = evidence.chat?.filter((line) => line.isAccused);
    await transaction
      .updateTable("reports")
      .set({ opponent: null, evidence: JSON.stringify(evidence) })
      .where("id", "=", report.id)
      .execute();
  }
}
