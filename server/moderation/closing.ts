/** Closes a room or a tournament: it ends, and nobody can see it. */
import { accept, type Result } from "../../shared/core/result.ts";
import type { Sanction } from "../../shared/protocol/moderation.ts";
import { decideClosing } from "../../shared/room/closing.ts";
import { storeGame } from "../archive/store-game.ts";
import type { Database } from "../database/database.ts";
import { insertJob } from "../jobs/jobs.ts";
import { replayEntries } from "../rooms/background.ts";
import { commit } from "../rooms/live/commit.ts";
import { ARCHIVE_JOB } from "../rooms/live/registry.ts";
import type { Rooms } from "../rooms/live/rooms.ts";
import { newEntry, writeEntry } from "../rooms/log/entry.ts";
import { OPERATOR } from "../rooms/principal.ts";
import { stopTournament } from "../tournaments/ending.ts";
import type { Decision, ModerationContext, Records } from "./context.ts";
import { impose } from "./sanctions.ts";
import { readStoredRoom } from "./subjects.ts";

export async function closeRoom(
  context: Records & { rooms: Rooms },
  decision: Decision,
  typedCode: string,
): Promise<Result<{ sanction: Sanction }>> {
  const code = await setRoomClosed(context.rooms, context.database, typedCode, true);
  if (!code.ok) return code;
  const draft = { subject: code.value, label: code.value };
  return impose(context, decision, { kind: "room-closure", ...draft });
}

/** It is in the room's log, and so needs no database. Gives the code. */
export async function setRoomClosed(
  rooms: Rooms,
  database: Database | undefined,
  typedCode: string,
  isClosed: boolean,
): Promise<Result<string>> {
  const stored = await readStoredRoom(rooms, OPERATOR, typedCode);
  if (!stored.ok) return stored;
  const { state, archived } = stored.value;
  const { code } = state;
  if (archived && database) {
    const facts = decideClosing(state, isClosed);
    if (facts.length === 0) return accept(code);
    const entry = writeEntry(newEntry({ key: null, elapsedMs: 0, opening: null, facts }));
    const changed = await replayEntries(rooms, code, [...archived, entry]);
    if (changed) await storeGame(database, changed, [...archived, entry]);
    return accept(code);
  }
  const closed = await rooms.run(code, async (room) => {
    const result = await commit(room, {
      key: null,
      decide: (latest) => accept(decideClosing(latest, isClosed)),
      reply: () => accept(code),
    });
    if (result.ok && isClosed && room.replica.log) await room.listing.remove(room.replica.log);
    return result;
  });
  // The archive's copy has to follow, even if this process ends first.
  if (closed.ok && database)
    await insertJob(database, { kind: ARCHIVE_JOB, key: code, dueAt: Date.now() });
  return closed;
}

/** Duels that are running can be played out. */
export async function closeTournament(
  context: ModerationContext,
  decision: Decision,
  typedCode: string,
): Promise<Result<{ sanction: Sanction }>> {
  const found = await context.tournaments.find(OPERATOR, typedCode);
  if (!found.ok) return found;
  const { code } = found.value.row;
  const stopped = await stopTournament(context.tournaments, code);
  if (!stopped.ok) return stopped;
  const draft = { subject: code, label: code };
  return impose(context, decision, { kind: "tournament-closure", ...draft });
}
