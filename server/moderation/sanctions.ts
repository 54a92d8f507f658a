/** Stores and lifts sanctions, each with its entry in the audit log, and tells the nodes. */
import { accept, refuse, type Refused, type Result } from "../../shared/core/result.ts";
import { MODERATION_LIMITS, type Sanction } from "../../shared/protocol/moderation.ts";
import { newId } from "../accounts/secrets.ts";
import type { Database } from "../database/database.ts";
import { lockName } from "../database/locks.ts";
import type { SanctionRow } from "../database/moderation-tables.ts";
import { markSanctionsChanged } from "../safeguards/sanctions.ts";
import { writeAudit } from "./audit.ts";
import type { Decision, Records } from "./context.ts";

const MAX_LISTED = 500;

export type Draft = Pick<SanctionRow, "kind" | "subject" | "label"> & { durationMs?: number };

/** More work in the same transaction. */
type Effect = (transaction: Database) => Promise<unknown>;

/** It replaces one of the same kind on the same subject. */
export async function impose(
  { database, safeguards }: Records,
  decision: Decision,
  { kind, subject, label, durationMs }: Draft,
  effect?: Effect,
): Promise<Result<{ sanction: Sanction }>> {
  const createdAt = Date.now();
  const expiresAt = durationMs === undefined ? null : Math.ceil(createdAt + durationMs);
  const row = { kind, subject, label, id: newId(), reason: decision.reason, createdAt, expiresAt };
  const refused = await database.transaction().execute(async (transaction) => {
    await lockName(transaction, "sanctions");
    const full = await checkRoomFor(transaction, row);
    if (full) return full;
    await effect?.(transaction);
    await transaction
      .insertInto("sanctions")
      .values(row)
      .onConflict((conflict) => conflict.columns(["kind", "subject"]).doUpdateSet(row))
      .execute();
    const action = expiresAt === null ? kind : `${kind} ${describeEnd(expiresAt)}`;
    await writeAudit(transaction, decision, { ...auditOf(row), action });
    await markSanctionsChanged(transaction);
    return null;
  });
  if (refused) return refused;
  await safeguards.sanctions.announce();
  return accept({ sanction: describe(row) });
}

export async function lift(
  { database, safeguards }: Records,
  decision: Decision,
  { kind, subject }: Pick<SanctionRow, "kind" | "subject">,
  effect?: Effect,
): Promise<Result<object>> {
  const wasInForce = await database.transaction().execute(async (transaction) => {
    await lockName(transaction, "sanctions");
    const row = await transaction
      .deleteFrom("sanctions")
      .where((eb) => eb.and({ kind, subject }))
      .returningAll()
      .executeTakeFirst();
    if (!row) return false;
    await effect?.(transaction);
    await writeAudit(transaction, decision, { ...auditOf(row), action: `undo ${kind}` });
    await markSanctionsChanged(transaction);
    return true;
  });
  await safeguards.sanctions.announce();
  return wasInForce ? accept({}) : noSuchSanction();
}

/** Those in force, the latest first: of one subject, or else of all. */
export async function listSanctions(database: Database, subject?: string): Promise<Sanction[]> {
  const rows = await database
    .selectFrom("sanctions")
    .selectAll()
    .where((eb) => eb.or([eb("expiresAt", "is", null), eb("expiresAt", ">", Date.now())]))
    .$if(subject !== undefined, (query) => query.where("subject", "=", subject ?? ""))
    .orderBy("createdAt", "desc")
    .limit(MAX_LISTED)
    .execute();
  return rows.map(describe);
}

export function describeEnd(until: number | null): string {
  return until === null ? "for good" : `until ${new Date(until).toISOString().slice(0, 16)}Z`;
}

export function noSuchSanction(): Refused {
  return refuse("not-found", "No such sanction is in force.");
}

function describe({ id, kind, label, reason, createdAt, expiresAt }: SanctionRow): Sanction {
  return { id, kind, label, reason, createdAt, until: expiresAt };
}

/** An address is deleted when its ban ends, so the audit log must not keep it. */
function auditOf({ kind, subject, label }: SanctionRow): { subject: string; label: string } {
  return { subject: kind === "address-ban" ? "" : subject, label };
}

async function checkRoomFor(database: Database, { kind }: SanctionRow): Promise<Refused | null> {
  const { count } = await database
    .selectFrom("sanctions")
    .select((eb) => eb.fn.countAll<number>().as("count"))
    .where("kind", "=", kind)
    .executeTakeFirstOrThrow();
  const limit = MODERATION_LIMITS.sanctionsPerKind;
  if (count < limit) return null;
  return refuse("too-large", `At most ${limit} of this kind can be in force. Undo some.`, {
    limit,
  });
}
