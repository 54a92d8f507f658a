/** The log of what moderators have done. Each entry is written in its action's transaction. */
import { MODERATION_LIMITS, type AuditEntry } from "../../shared/protocol/moderation.ts";
import { newId } from "../accounts/secrets.ts";
import type { Database } from "../database/database.ts";
import type { AuditRow } from "../database/moderation-tables.ts";
import type { Decision } from "./context.ts";

export async function writeAudit(
  transaction: Database,
  { moderator, reason }: Decision,
  entry: Pick<AuditRow, "action" | "subject" | "label">,
): Promise<void> {
  const createdAt = Date.now();
  const id = `${createdAt}${newId()}`;
  await transaction
    .insertInto("audit")
    .values({ id, createdAt, moderator, reason, ...entry })
    .execute();
}

/** Newest first. */
export async function readAudit(
  database: Database,
  after?: string,
): Promise<{ entries: AuditEntry[]; next: string | null }> {
  const { page } = MODERATION_LIMITS;
  const rows = await database
    .selectFrom("audit")
    .leftJoin("accounts", "accounts.id", "audit.moderator")
    .select(["audit.id", "audit.createdAt as at", "moderator", "name", "action", "label", "reason"])
    .$if(Boolean(after), (query) => query.where("audit.id", "<", after ?? ""))
    .orderBy("audit.id", "desc")
    .limit(page + 1)
    .execute();
  const entries = rows.slice(0, page).map(({ moderator, name, ...entry }) => {
    return { ...entry, moderator: name, isFromShell: moderator === null };
  });
  return { entries, next: rows.length > page ? (entries.at(-1)?.id ?? null) : null };
}
