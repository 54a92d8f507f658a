/** The rooms' logs in SQLite. The appends that arrive during one commit share the next. */
import { setImmediate } from "node:timers/promises";
import { sql } from "kysely";
import type { Clock } from "../../ops/clock.ts";
import { tagOf, type Append, type Logs } from "../store.ts";
import type { EntryRow, LogRow, RoomDatabase } from "./tables.ts";

const MAX_APPENDS_PER_COMMIT = 1000;

type RoomAppend = Append & { room: string };

interface Waiting extends RoomAppend {
  resolve(isStored: boolean): void;
  reject(error: unknown): void;
}

export interface SqliteLogs extends Logs {
  /** Resolves when each append that has been asked for has its answer. */
  settled(): Promise<void>;
}

export function sqliteLogs(database: RoomDatabase, clock: Clock): SqliteLogs {
  const waiting: Waiting[] = [];
  let committing: Promise<void> | null = null;

  async function commitWaiting(): Promise<void> {
    do {
      await setImmediate();
      const batch = waiting.splice(0, MAX_APPENDS_PER_COMMIT);
      try {
        const results = await database
          .transaction()
          .execute((transaction) => appendAll(transaction, batch, clock.now()));
        batch.forEach((each, index) => each.resolve(results[index] === true));
      } catch (error) {
        // Those behind it fail too, or each batch would add its own time-out to their wait.
        for (const each of [...batch, ...waiting.splice(0)]) each.reject(error);
      }
    } while (waiting.length > 0);
    committing = null;
  }

  return {
    append: (room, append) =>
      new Promise((resolve, reject) => {
        waiting.push({ ...append, room, resolve, reject });
        committing ??= commitWaiting();
      }),
    async read(room, from, limit = -1) {
      const { rows } = await sql<{ entry: string }>`
        select entry from battleship_room_logs join battleship_room_entries using (room)
        where room = ${room} and expires_at > ${clock.now()} and position >= ${from}
        order by position limit ${limit}`.execute(database);
      return rows.map(({ entry }) => entry);
    },
    reserveCode: (key, code, ttlMs) =>
      database.transaction().execute(async (transaction) => {
        const now = clock.now();
        const reserved = await transaction
          .selectFrom("roomCodes")
          .select("code")
          .where("key", "=", key)
          .where("expiresAt", ">", now)
          .executeTakeFirst();
        if (reserved) return reserved.code;
        const row = { key, code, expiresAt: now + ttlMs };
        await transaction.replaceInto("roomCodes").values(row).execute();
        return code;
      }),
    settled: () => committing ?? Promise.resolve(),
  };
}

/** Each statement takes its rows as JSON, so that it is prepared once for batches of any size. */
async function appendAll(
  transaction: RoomDatabase,
  appends: RoomAppend[],
  now: number,
): Promise<boolean[]> {
  const rooms = JSON.stringify(appends.map(({ room }) => room));
  const { rows: found } = await sql<LogRow>`
    select * from battleship_room_logs
    where room in (select value from json_each(${rooms}))`.execute(transaction);
  const logs = new Map<string, LogRow>();
  for (const log of found) {
    if (log.expiresAt > now) logs.set(log.room, log);
    else await transaction.deleteFrom("roomLogs").where("room", "=", log.room).execute();
  }

  const entries: EntryRow[] = [];
  const results = appends.map(({ room, after, entry, ttlMs }) => {
    const { lastTag = null, length = 0 } = logs.get(room) ?? {};
    if (lastTag !== after) return false;
    logs.set(room, { room, lastTag: tagOf(entry), length: length + 1, expiresAt: now + ttlMs });
    entries.push({ room, position: length, entry });
    return true;
  });

  // Without a `where`, SQLite would read `on conflict` as part of a join.
  await sql`
    insert into battleship_room_logs
    select value ->> 'room', value ->> 'lastTag', value ->> 'length', value ->> 'expiresAt'
    from json_each(${JSON.stringify([...logs.values()])}) where true
    on conflict (room) do update set last_tag = excluded.last_tag, length = excluded.length,
      expires_at = excluded.expires_at`.execute(transaction);
  await sql`
    insert into battleship_room_entries
    select value ->> 'room', value ->> 'position', value ->> 'entry'
    from json_each(${JSON.stringify(entries)})`.execute(transaction);
  return results;
}
