/** The tables that hold rooms. Only SQLite ever has them, so they are not among the migrations. */
import { sql, type Kysely } from "kysely";
import type { Database } from "../../database/database.ts";

/** What an append needs to know of a log. */
export interface LogRow {
  room: string;
  lastTag: string;
  length: number;
  expiresAt: number;
}

export interface EntryRow {
  room: string;
  position: number;
  entry: string;
}

export type RoomDatabase = Kysely<{
  roomLogs: LogRow;
  roomEntries: EntryRow;
  roomCodes: { key: string; code: string; expiresAt: number };
}>;

const SCHEMA = [
  `create table if not exists battleship_room_logs (
    room text primary key, last_tag text not null, length integer not null,
    expires_at integer not null) without rowid`,
  `create index if not exists battleship_room_logs_expiry on battleship_room_logs (expires_at)`,
  `create table if not exists battleship_room_entries (
    room text not null references battleship_room_logs (room) on delete cascade,
    position integer not null, entry text not null, primary key (room, position)) without rowid`,
  `create table if not exists battleship_room_codes (
    key text primary key, code text not null, expires_at integer not null) without rowid`,
];

/** So few that no shot waits long behind their deletion. */
const ROOMS_PER_DELETE = 20;

export async function openRoomTables(database: Database): Promise<RoomDatabase> {
  for (const statement of SCHEMA) await sql.raw(statement).execute(database);
  return database as unknown as RoomDatabase;
}

/** Deletes some of what has expired, and gives whether more may be left. */
export async function deleteExpired(database: RoomDatabase, now: number): Promise<boolean> {
  await database.deleteFrom("roomCodes").where("expiresAt", "<=", now).execute();
  const expired = database.selectFrom("roomLogs").select("room").where("expiresAt", "<=", now);
  const { numDeletedRows } = await database
    .deleteFrom("roomLogs")
    .where("room", "in", expired.limit(ROOMS_PER_DELETE))
    .executeTakeFirst();
  return numDeletedRows >= ROOMS_PER_DELETE;
}
