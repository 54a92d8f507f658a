/** Takes a player's report, copies its evidence from the server's own state, and merges it with its like. */
import { accept, refuse, type Result } from "../../shared/core/result.ts";
import { asOneLine } from "../../shared/core/visible-text.ts";
import { opponentOf } from "../../shared/game/seat.ts";
import type { Evidence, EvidenceLine } from "../../shared/protocol/moderation.ts";
import type { ReportOptions } from "../../shared/protocol/safety.ts";
import { unpackShot } from "../../shared/room/packed-shot.ts";
import { occupantOf, seatOf } from "../../shared/room/state.ts";
import { hashOf, newId } from "../accounts/secrets.ts";
import type { Database } from "../database/database.ts";
import { lockName } from "../database/locks.ts";
import type { ReportRow } from "../database/moderation-tables.ts";
import type { Player } from "../rooms/principal.ts";
import type { ModerationContext } from "./context.ts";
import { findSubject, type Subject } from "./subjects.ts";

/** Around the reported line, or else the last. */
const LINES = { before: 20, after: 10, inAll: 100 };
const MAX_SHOTS = 400;

export async function reportPlayer(
  context: ModerationContext,
  { principal, address }: { principal: Player; address: string },
  { kind, seq, note, ...reference }: ReportOptions,
): Promise<Result<object>> {
  const found =
    context.accountLimits.chargeReport(address, principal.player) ??
    (await findSubject(context, principal, reference));
  if (!found.ok) return found;
  const subject = found.value;
  const evidence = evidenceOf(subject, { kind, seq });
  if (!evidence.ok) return evidence;

  const { player, name, room, tournament, isHost } = subject;
  const seat = room ? seatOf(room, player) : null;
  const about = isHost ? tournament?.row.code : kind === "name" ? name : room?.code;
  const now = Date.now();
  const row: ReportRow = {
    ...{ id: newId(), openKey: hashOf(JSON.stringify([kind, player, about])), kind, player, name },
    opponent: seat === null ? null : (room?.seats[opponentOf(seat)]?.player ?? null),
    room: room?.code ?? null,
    tournament: tournament?.row.code ?? room?.tournament ?? null,
    ...{ evidence: JSON.stringify(evidence.value), createdAt: now, updatedAt: now },
  };
  await context.database.transaction().execute(async (transaction) => {
    const report = await merge(transaction, row);
    const reporter = { report, player: principal.player, createdAt: now };
    await transaction
      .insertInto("reporters")
      .values({ ...reporter, note: asOneLine(note ?? "").trim() || null })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  });
  // The reporter need not wait for the other nodes.
  context.addresses.keep(player).catch(() => undefined);
  return accept({});
}

/** It never reads a fleet. */
function evidenceOf(
  { player, room, tournament, isHost }: Subject,
  { kind, seq }: Pick<ReportOptions, "kind" | "seq">,
): Result<Evidence> {
  if (kind === "name") return accept(isHost ? { title: tournament?.settings.title } : {});
  const seat = room ? seatOf(room, player) : null;
  if (!room || seat === null) {
    return refuse("bad-request", `A report of the kind "${kind}" needs a room.`, { field: "room" });
  }
  const { chat, rules, rated = false, phase, reason, winner, sealed } = room;
  const at = chat.findLastIndex((line) => line.seat === seat && line.seq === (seq ?? line.seq));
  if (kind === "chat" && at < 0) return refuse("not-found", "That player wrote no such line.");
  const middle = at < 0 ? chat.length : at;
  const around = chat.slice(Math.max(middle - LINES.before, 0), middle + 1 + LINES.after);
  const lines = around.map((line): EvidenceLine => {
    const isReported = kind === "chat" && line === chat[at];
    return {
      seq: line.seq,
      at: line.at,
      text: line.text,
      isAccused: line.seat === seat,
      isReported,
    };
  });
  if (kind === "chat") return accept({ chat: lines });
  // A moderator may be in the same race.
  const fired = sealed ? [] : occupantOf(room, seat).shots.slice(0, MAX_SHOTS);
  const shots = fired.map(unpackShot).map(({ row, col, result }) => ({ row, col, result }));
  const game = { rules, rated, phase, reason, accusedWon: winner === seat, shots };
  return accept({ chat: lines, game });
}

/** Gives the id of the report that now holds it. */
async function merge(transaction: Database, row: ReportRow): Promise<string> {
  await lockName(transaction, "reports");
  const open = await transaction
    .selectFrom("reports")
    .select(["id", "evidence"])
    .where("openKey", "=", row.openKey)
    .executeTakeFirst();
  if (!open) {
    await transaction.insertInto("reports").values(row).execute();
    return row.id;
  }
  const [old, latest] = [
    JSON.parse(open.evidence) as Evidence,
    JSON.parse(row.evidence) as Evidence,
  ];
  const evidence = { ...latest, ...(latest.chat && { chat: mergeLines(old.chat, latest.chat) }) };
  await transaction
    .updateTable("reports")
    .set({ evidence: JSON.stringify(evidence), updatedAt: row.updatedAt })
    .where("id", "=", open.id)
    .execute();
  return open.id;
}

/** What is there already is never pushed out. */
function mergeLines(old: EvidenceLine[] = [], latest: EvidenceLine[]): EvidenceLine[] {
  const bySeq = new Map(old.map((line) => [line.seq, line]));
  for (const line of latest) {
    if (line.isReported || (!bySeq.has(line.seq) && bySeq.size < LINES.inAll))
      bySeq.set(line.seq, line);
  }
  return [...bySeq.values()].sort((a, b) => a.seq - b.seq);
}
