/**
 * The job that follows a registered room from before its first entry until it is archived. It also
 * ends a game whose clock has run out with nobody there, and carries out erasures.
 */
import { accept } from "../../shared/core/result.ts";
import { isSlow } from "../../shared/game/rules.ts";
import { ERASED_PLAYER, isAccount } from "../../shared/room/player-id.ts";
import { decideErasure } from "../../shared/room/reseat.ts";
import type { RoomState } from "../../shared/room/state.ts";
import type { Database } from "../database/database.ts";
import { commit, refresh } from "../rooms/live/commit.ts";
import { FIRST_LOOK_MS } from "../rooms/live/registry.ts";
import { nextActionAt, runDueAction } from "../rooms/live/scheduled-actions.ts";
import { inBackgroundRoom, replayEntries } from "../rooms/background.ts";
import type { ArchiveContext } from "./context.ts";
import { storeGame } from "./store-game.ts";

/** Less than a slow turn, so no deadline can come and go between two looks. */
const MAX_LOOK_MS = 3600_000;
/** After this long, the append that a registration announced has happened or never will. */
const REGISTRATION_MS = 20_000;
const MIN_LOOK_MS = 1000;
const LIVE_CLOCK_LOOK_MS = 120_000;

interface Sighting {
  state: RoomState;
  ageMs: number;
  /** Until the room's next scheduled action. */
  dueInMs: number;
  sinceEndMs: number;
}

/** Gives the time of the next look, or null if the room needs none. */
export async function reviewRoom(
  context: ArchiveContext,
  code: string,
  registeredAt = 0,
): Promise<number | null> {
  const startedAt = Date.now();
  let seen = await lookAt(context, code);
  if (seen === "unreadable") return Date.now() + MAX_LOOK_MS;
  if (seen && (await eraseMissingAccounts(context, seen.state))) seen = await lookAt(context, code);
  if (seen === "unreadable") return Date.now() + MAX_LOOK_MS;

  if (seen && seen.state.phase !== "ended") {
    await dropOpenSeats(context.database, code, startedAt, { keep: accountsIn(seen.state) });
    return Date.now() + nextLookInMs(seen);
  }
  const unsafeForMs = seen ? context.rooms.context.store.replicationMs - seen.sinceEndMs : 0;
  if (unsafeForMs > 0) return Date.now() + unsafeForMs;
  if (seen && !(await archive(context, seen.state))) return Date.now() + MIN_LOOK_MS;
  const settled = seen ? accountsIn(seen.state) : [];
  const isAwaited = await dropOpenSeats(context.database, code, startedAt, { settled });
  const mayYetOpen = !seen && startedAt - registeredAt < REGISTRATION_MS;
  return isAwaited || mayYetOpen ? Date.now() + REGISTRATION_MS : null;
}

function lookAt({ rooms }: ArchiveContext, code: string): Promise<Sighting | null | "unreadable"> {
  return inBackgroundRoom(rooms, code, async (room) => {
    if (!(await refresh(room))) return accept(null);
    const acted = (nextActionAt(room) ?? Infinity) <= room.now() ? await runDueAction(room) : null;
    if (acted?.ok === false) return acted;
    const [{ log }, now] = [room.replica, room.now()];
    return accept(
      log && {
        state: log.state,
        ageMs: now - log.openedAt,
        dueInMs: (nextActionAt(room) ?? Infinity) - now,
        sinceEndMs: now - (log.state.endedAt ?? now),
      },
    );
  });
}

/** The node that sees a game end calls the job at once, so these looks only cover that node's death. */
function nextLookInMs({ state, ageMs, dueInMs }: Sighting): number {
  const backoffMs = Math.min(Math.max(ageMs, FIRST_LOOK_MS), MAX_LOOK_MS);
  if (isSlow(state.rules)) return Math.min(backoffMs, Math.max(dueInMs, MIN_LOOK_MS));
  return state.clock ? Math.min(backoffMs, LIVE_CLOCK_LOOK_MS) : backoffMs;
}

function accountsIn({ seats, challenge }: RoomState): string[] {
  const players = [seats[0]?.player, seats[1]?.player, challenge];
  return players.flatMap((player) => (player && isAccount(player) ? player : []));
}

/** Whether it has changed the room. */
async function eraseMissingAccounts(
  { database, rooms }: ArchiveContext,
  state: RoomState,
): Promise<boolean> {
  const named = accountsIn(state);
  if (named.length === 0) return false;
  const found = await database
    .selectFrom("accounts")
    .select("id")
    .where("id", "in", named)
    .execute();
  const missing = named.filter((player) => !found.some(({ id }) => id === player));
  for (const player of missing) {
    await inBackgroundRoom(rooms, state.code, (room) =>
      commit(room, {
        key: null,
        decide: (latest) => accept(decideErasure(latest, player)),
        reply: () => accept(null),
      }),
    );
  }
  return missing.length > 0;
}

/** False if the log no longer has that ending. An invitation that nobody took is no game. */
async function archive({ database, rooms }: ArchiveContext, seen: RoomState): Promise<boolean> {
  const players = seen.seats.flatMap((occupant) => occupant?.player ?? []);
  const isKept = players.some((player) => isAccount(player) || player === ERASED_PLAYER);
  if (players.length < 2 || !isKept) return true;
  const { endedAt } = seen;
  const entries = await rooms.context.store.logs.read(seen.code, 0);
  const state = await replayEntries(rooms, seen.code, entries);
  if (state?.endedAt !== endedAt) return false;
  await storeGame(database, state, entries);
  return true;
}

/**
 * Drops the seats that are `settled`, and those that were announced and never taken. Gives whether
 * any is left.
 */
async function dropOpenSeats(
  database: Database,
  room: string,
  lookedAt: number,
  { keep = [], settled = [] }: { keep?: string[]; settled?: string[] },
): Promise<boolean> {
  const rows = await database
    .selectFrom("openSeats")
    .selectAll()
    .where("room", "=", room)
    .execute();
  const dropped = rows.filter(({ account, createdAt }) => {
    if (settled.includes(account)) return true;
    return !keep.includes(account) && createdAt < lookedAt - REGISTRATION_MS;
  });
  for (const { account, createdAt } of dropped) {
    await database
      .deleteFrom("openSeats")
      .where((eb) => eb.and({ account, room, createdAt }))
      .execute();
  }
  return dropped.length < rows.length;
}
