/** Moves the rooms out of SQLite, once there is a Redis. It may be cut short, and run by two nodes. */
import type { Database } from "../../database/database.ts";
import { Clock } from "../../ops/clock.ts";
import { tagOf, type Logs } from "../store.ts";
import { sqliteLogs } from "./logs.ts";
import { openRoomTables } from "./tables.ts";

const ROOMS_AT_ONCE = 20;
const ENTRIES_AT_ONCE = 200;
/** So that nothing expires in the middle of its move. */
const MIN_TTL_MS = 60_000;

/** A room is `left` in SQLite if the target has another game under its code. */
export async function moveRooms(
  database: Database,
  target: Logs,
): Promise<{ moved: number; left: string[] }> {
  const [tables, clock] = [await openRoomTables(database), new Clock()];
  const source = sqliteLogs(tables, clock);
  const ttlOf = (expiresAt: number): number =>
    Math.max(Math.ceil(expiresAt - clock.now()), MIN_TTL_MS);
  for (const table of ["roomLogs", "roomCodes"] as const) {
    await tables.deleteFrom(table).where("expiresAt", "<=", clock.now()).execute();
  }

  const codes = await tables.selectFrom("roomCodes").selectAll().execute();
  for (const { key, code, expiresAt } of codes)
    await target.reserveCode(key, code, ttlOf(expiresAt));
  await tables.deleteFrom("roomCodes").execute();

  const rooms = await tables.selectFrom("roomLogs").select(["room", "expiresAt"]).execute();
  const left: string[] = [];
  for (let start = 0; start < rooms.length; start += ROOMS_AT_ONCE) {
    const copied: string[] = [];
    const copies = rooms.slice(start, start + ROOMS_AT_ONCE).map(async ({ room, expiresAt }) => {
      const isCopied = await copyLog(room, await source.read(room, 0), target, ttlOf(expiresAt));
      (isCopied ? copied : left).push(room);
    });
    await Promise.all(copies);
    await tables.deleteFrom("roomLogs").where("room", "in", copied).execute();
  }
  return { moved: rooms.length - left.length, left };
}

/** True once the target has been seen to hold all the entries. */
async function copyLog(
  room: string,
  entries: string[],
  target: Logs,
  ttlMs: number,
): Promise<boolean> {
  for (let from = 0; from < entries.length;) {
    const stored = await target.read(room, from, entries.length - from);
    if (stored.some((entry, index) => entry !== entries[from + index])) return false;
    from += stored.length;
    const appends = entries.slice(from, from + ENTRIES_AT_ONCE).map((entry, index) => {
      const previous = entries[from + index - 1];
      return target.append(room, { after: previous ? tagOf(previous) : null, entry, ttlMs });
    });
    await Promise.all(appends);
  }
  return true;
}
