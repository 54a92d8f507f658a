/** Erases an account. Its opponents keep their games, in which its seat then has no name or chat. */
import { sql } from "kysely";
import { accept, type Result } from "../../shared/core/result.ts";
import { ERASED_PLAYER } from "../../shared/room/player-id.ts";
import type { AccountContext, SignIn, Visitor } from "../accounts/context.ts";
import { checkPassword, whileUnchanged } from "../accounts/passwords.ts";
import type { Database } from "../database/database.ts";
import { insertJob } from "../jobs/jobs.ts";
import { OutageError } from "../ops/outage-error.ts";
import { ARCHIVE_JOB } from "../rooms/live/registry.ts";
import { NOBODY, writePersonal } from "../rooms/log/holders.ts";
import type { ArchiveContext } from "./context.ts";
import { eraseFromModeration } from "./moderation-rows.ts";
import { reviewRoom } from "./review-room.ts";

/** So many rooms lose the name before the reply. Jobs see to the rest, and repeat these. */
const ROOMS_AT_ONCE = 100;
/** The jobs are spread out, newest game first: one that is 30 days old waits about 4 minutes. */
const AGE_PER_DELAY = 10_000;

export async function eraseAccount(
  context: AccountContext & ArchiveContext,
  visitor: Visitor,
  { account: { id, name } }: SignIn,
  password: string,
): Promise<Result<object>> {
  const account = await checkPassword(context, visitor, { name, password });
  if (!account.ok) return account;
  const rooms = await whileUnchanged(context.database, account.value, async (transaction) => {
    const urgent = await scheduleRooms(transaction, id);
    await deleteRows(transaction, id);
    return urgent;
  });
  if (!rooms.ok) return rooms;
  context.signIns.announceRevocation(id);
  context.jobs.wake();
  try {
    for (const room of rooms.value) await reviewRoom(context, room);
  } catch (error) {
    if (!(error instanceof OutageError)) throw error;
  }
  return accept({});
}

/** A room's job erases any account that it finds missing. Gives the most recent rooms. */
async function scheduleRooms(transaction: Database, id: string): Promise<string[]> {
  const now = Date.now();
  const openSeats = transaction.selectFrom("openSeats").select("room").where("account", "=", id);
  const open = await openSeats.orderBy("createdAt", "desc").execute();
  for (const { room } of open) {
    await insertJob(transaction, { kind: ARCHIVE_JOB, key: room, dueAt: now });
  }
  const archived = transaction
    .selectFrom("gameSeats")
    .innerJoin("games", "games.id", "gameSeats.game")
    .where("player", "=", id);
  const [time, zero] = [sql.lit(now), sql.lit(0)];
  const dueAt = sql`${time} + (${time} - max(${sql.ref("games.endedAt")})) / ${sql.lit(AGE_PER_DELAY)}`;
  await transaction
    .insertInto("jobs")
    .columns(["kind", "key", "dueAt", "createdAt", "leasedUntil", "revision", "failures"])
    .expression(
      archived
        .groupBy("room")
        .select([
          ...[sql.lit(ARCHIVE_JOB).as("kind"), "room" as const, dueAt.as("dueAt")],
          ...["createdAt", "leasedUntil", "revision", "failures"].map((column) => zero.as(column)),
        ]),
    )
    // A run that is under way has found the account, and must not be the room's last.
    .onConflict((conflict) =>
      conflict
        .columns(["kind", "key"])
        .doUpdateSet((eb) => ({ revision: eb("jobs.revision", "+", 1) })),
    )
    .execute();
  const latest = archived.select("room").orderBy("gameSeats.endedAt", "desc").limit(ROOMS_AT_ONCE);
  return [...open, ...(await latest.execute())].slice(0, ROOMS_AT_ONCE).map(({ room }) => room);
}

/** Most of an account's rows go with it, by their foreign keys. */
async function deleteRows(transaction: Database, id: string): Promise<void> {
  await transaction
    .updateTable("gameSeats")
    .set({ player: ERASED_PLAYER, personal: writePersonal(NOBODY) })
    .set({ ratingBefore: null, ratingAfter: null, deviationAfter: null })
    .where("player", "=", id)
    .execute();
  await transaction.deleteFrom("notices").where("player", "=", id).execute();
  await leaveTournaments(transaction, id);
  await eraseFromModeration(transaction, id);
  await transaction.deleteFrom("accounts").where("id", "=", id).execute();
}

/** Its results stay, without a name. What it hosts runs on, with no host. */
async function leaveTournaments(transaction: Database, id: string): Promise<void> {
  const entered = transaction.selectFrom("entrants").select("tournament").where("account", "=", id);
  const changed = await transaction
    .updateTable("tournaments")
    .set((eb) => ({ revision: eb("revision", "+", 1) }))
    .where("code", "in", entered)
    .returning(["code", "revision"])
    .execute();
  for (const { code, revision } of changed) {
    await transaction
      .updateTable("entrants")
      .set({ revision, player: ERASED_PLAYER, account: null, name: null, rating: null })
      .set({ status: "paused" })
      .where((eb) => eb.and({ tournament: code, account: id }))
      .execute();
  }
  await transaction
    .updateTable("tournaments")
    .set({ host: ERASED_PLAYER })
    .where("host", "=", id)
    .execute();
}
