/** Finds the player whom a report, a block or a sanction is about. */
import { accept, refuse, type Refused, type Result } from "../../shared/core/result.ts";
import { asOneLine } from "../../shared/core/visible-text.ts";
import { opponentOf } from "../../shared/game/seat.ts";
import type { Target } from "../../shared/protocol/moderation.ts";
import { readRoomCode } from "../../shared/protocol/room-code.ts";
import type { PlayerReference } from "../../shared/protocol/safety.ts";
import { ERASED_PLAYER, RACE_FLEET } from "../../shared/room/player-id.ts";
import type { RoomState } from "../../shared/room/state.ts";
import { findAccount, noSuchPlayer } from "../accounts/names.ts";
import type { Database } from "../database/database.ts";
import { inRoom, seatOfPrincipal } from "../rooms/access.ts";
import { replayEntries } from "../rooms/background.ts";
import { refresh } from "../rooms/live/commit.ts";
import type { Rooms } from "../rooms/live/rooms.ts";
import type { Principal } from "../rooms/principal.ts";
import { tagOf } from "../store/store.ts";
import type { Tournament } from "../tournaments/copy.ts";
import type { ModerationContext } from "./context.ts";

export interface Subject {
  player: string;
  name: string | null;
  /** Where they were found. */
  room?: RoomState;
  tournament?: Tournament;
  isHost?: boolean;
}

export interface StoredRoom {
  state: RoomState;
  id: string;
  /** Its entries, if its log has expired and only the archive has it. */
  archived: string[] | null;
}

/** A player can name only those whom they can see. */
export async function findSubject(
  context: ModerationContext,
  asker: Principal,
  reference: PlayerReference,
): Promise<Result<Subject>> {
  const found = await resolve(context, asker, reference);
  if (!found.ok) return found;
  const { player, room } = found.value;
  if (player === asker.player) return refuse("not-allowed", "That is you.", { cause: "yourself" });
  const isInSight = !room || room.watchable || room.seats.includes(null);
  return isInSight || seatOfPrincipal(room, asker) !== null ? found : refuse("no-spectators");
}

/** For a moderator, who may also name a player by a report about them. */
export async function findTarget(
  context: ModerationContext,
  moderator: Principal,
  { report, ...reference }: Target,
): Promise<Result<Subject>> {
  if (report === undefined) return resolve(context, moderator, reference);
  if (Object.keys(reference).length > 0) return notOne();
  const query = context.database.selectFrom("reports").select(["player", "name"]);
  const found = await query.where("id", "=", report).executeTakeFirst();
  return found ? accept(found) : noSuchReport();
}

export async function findByName(database: Database, name: string): Promise<Result<Subject>> {
  const account = await findAccount(database, name);
  return account ? accept({ player: account.id, name: account.name }) : noSuchPlayer();
}

/** The whole state, secrets included, of a room or an archived game. */
export async function readStoredRoom(
  rooms: Rooms,
  asker: Principal,
  typedCode: string,
): Promise<Result<StoredRoom>> {
  const live = await inRoom<StoredRoom>(rooms, asker, typedCode, async (room) => {
    const state = await refresh(room, asker.limiter);
    const id = room.replica.log?.id ?? "";
    return state ? accept({ state, id, archived: null }) : refuse("no-such-room");
  });
  const code = readRoomCode(typedCode);
  if (live.ok || live.error.code !== "no-such-room" || code === null) return live;
  const archived = await rooms.context.registry?.findLog(code);
  const state = archived && (await replayEntries(rooms, code, archived, asker.limiter));
  return archived && state ? accept({ state, id: tagOf(archived[0] ?? ""), archived }) : live;
}

export function noSuchReport(): Refused {
  return refuse("not-found", "There is no such report.");
}

export function labelOf({ name }: Pick<Subject, "name">): string {
  return name ?? "A guest with no name";
}

async function resolve(
  { database, rooms, tournaments }: ModerationContext,
  asker: Principal,
  { name, room, seat, tournament, entrant }: PlayerReference,
): Promise<Result<Subject>> {
  if ([name, room, tournament].filter((given) => given !== undefined).length !== 1) return notOne();
  if (name !== undefined) return findByName(database, name);
  if (room !== undefined) {
    const stored = await readStoredRoom(rooms, asker, room);
    if (!stored.ok) return stored;
    const { state } = stored.value;
    const own = seatOfPrincipal(state, asker);
    const named = seat ?? (own === null ? null : opponentOf(own));
    if (named === null) return refuse("bad-request", 'Give the "seat".', { field: "seat" });
    const occupant = state.seats[named];
    if (!occupant || occupant.bot || !isPerson(occupant.player)) return nobodyThere();
    return accept({
      player: occupant.player,
      name: occupant.name && asOneLine(occupant.name),
      room: state,
    });
  }
  const found = await tournaments.find(asker, tournament ?? "");
  if (!found.ok) return found;
  const { row, entrants } = found.value;
  const holder = entrant === undefined ? { player: row.host, name: null } : entrants[entrant - 1];
  if (!holder || !isPerson(holder.player)) return nobodyThere();
  const hostName = async (): Promise<string | null> => {
    const query = database.selectFrom("accounts").select("name").where("id", "=", row.host);
    return (await query.executeTakeFirst())?.name ?? null;
  };
  const isHost = entrant === undefined;
  const { player } = holder;
  return accept({
    player,
    name: isHost ? await hostName() : holder.name,
    isHost,
    tournament: found.value,
  });
}

function isPerson(player: string): boolean {
  return player !== ERASED_PLAYER && player !== RACE_FLEET;
}

function nobodyThere(): Refused {
  return refuse("not-found", "No player is there.", { cause: "no-such-player" });
}

function notOne(): Refused {
  return refuse(
    "bad-request",
    'Name the player by exactly one of "name", "room" and "tournament".',
  );
}
