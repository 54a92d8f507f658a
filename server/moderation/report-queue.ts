/** The reports as moderators read them. Nobody is shown who made one. */
import { accept, type Result } from "../../shared/core/result.ts";
import { MODERATION_LIMITS, type Evidence, type Report } from "../../shared/protocol/moderation.ts";
import { accountKindOf } from "../../shared/room/player-id.ts";
import type { Database } from "../database/database.ts";
import { writeAudit } from "./audit.ts";
import type { Decision } from "./context.ts";
import { labelOf, noSuchReport } from "./subjects.ts";

const NOTES_SHOWN = 10;

/** Open ones with the most reporters first, and then the oldest. Resolved ones the latest first. */
export async function readReports(database: Database, isOpen: boolean): Promise<Report[]> {
  const query = database
    .selectFrom("reports")
    .selectAll()
    .select((eb) =>
      eb
        .selectFrom("reporters")
        .select((each) => each.fn.countAll<number>().as("count"))
        .whereRef("reporters.report", "=", "reports.id")
        .as("count"),
    )
    .where("openKey", isOpen ? "is not" : "is", null)
    .limit(MODERATION_LIMITS.page);
  const rows = await (
    isOpen
      ? query.orderBy("count", "desc").orderBy("createdAt")
      : query.orderBy("updatedAt", "desc")
  ).execute();
  const reports: Report[] = [];
  for (const { id, kind, player, name, room, tournament, createdAt, updatedAt, ...row } of rows) {
    reports.push({
      ...{ id, kind, name, account: accountKindOf(player), room, tournament },
      ...{ createdAt, updatedAt, isOpen, count: row.count ?? 0 },
      evidence: JSON.parse(row.evidence) as Evidence,
      notes: await readNotes(database, id),
    });
  }
  return reports;
}

export async function countOpenReports(database: Database): Promise<number> {
  const { count } = await database
    .selectFrom("reports")
    .select((eb) => eb.fn.countAll<number>().as("count"))
    .where("openKey", "is not", null)
    .executeTakeFirstOrThrow();
  return count;
}

/** A later report of the same thing opens a new one. */
export function resolveReport(
  database: Database,
  decision: Decision,
  id: string,
): Promise<Result<object>> {
  return database.transaction().execute(async (transaction) => {
    const report = await transaction
      .updateTable("reports")
      .set({ openKey: null, updatedAt: Date.now() })
      .where("id", "=", id)
      .where("openKey", "is not", null)
      .returning(["player", "name"])
      .executeTakeFirst();
    if (!report) return noSuchReport();
    const entry = { action: "resolve report", subject: report.player, label: labelOf(report) };
    await writeAudit(transaction, decision, entry);
    return accept({});
  });
}

async function readNotes(database: Database, report: string): Promise<string[]> {
  const rows = await database
    .selectFrom("reporters")
    .select("note")
    .where("report", "=", report)
    .where("note", "is not", null)
    .orderBy("createdAt")
    .limit(NOTES_SHOWN)
    .execute();
  return rows.flatMap(({ note }) => note ?? []);
}
