/** Finds rooms, tournaments and accounts for a moderator, by a code, a link, or a part of a name. */
import { sql, type Expression, type SqlBool } from "kysely";
import { SEATS } from "../../shared/game/seat.ts";
import type {
  FoundPlayer,
  FoundRoom,
  FoundTournament,
  SearchResults,
} from "../../shared/protocol/moderation.ts";
import type { Listing } from "../../shared/protocol/listing.ts";
import { readRoomCode } from "../../shared/protocol/room-code.ts";
import { accountKindOf } from "../../shared/room/player-id.ts";
import type { TournamentSettings } from "../../shared/tournament/settings.ts";
import { nameKeyOf } from "../accounts/names.ts";
import type { Database } from "../database/database.ts";
import { readPublicList } from "../matchmaking/public-list.ts";
import { OutageError } from "../ops/outage-error.ts";
import type { Rooms } from "../rooms/live/rooms.ts";
import { OPERATOR } from "../rooms/principal.ts";
import { isModerator } from "./roles.ts";
import { listSanctions } from "./sanctions.ts";
import { readStoredRoom, type StoredRoom } from "./subjects.ts";

const MAX_FOUND = 20;
/** A guest's name is only in its rooms, so it is looked for among the newest on the public list. */
const LISTINGS_SEARCHED = 1000;

export async function search(
  { rooms, database }: { rooms?: Rooms; database?: Database },
  typed: string,
): Promise<SearchResults> {
  const code = readRoomCode(/\/[rt]\/(\w+)/.exec(typed)?.[1] ?? typed);
  const key = nameKeyOf(typed);
  return {
    rooms: rooms ? await findRooms(rooms, code, key) : [],
    tournaments: database ? await findTournaments(database, code, key) : [],
    players: database ? await findPlayers(database, key) : [],
  };
}

async function findRooms(rooms: Rooms, code: string | null, key: string): Promise<FoundRoom[]> {
  const page = await readPublicList(rooms.context.store.listings, {
    after: "",
    limit: LISTINGS_SEARCHED,
  });
  const hasName = ({ seats }: Listing): boolean =>
    seats.some((seat) => nameKeyOf(seat?.name ?? "").includes(key));
  const codes = new Set([code ?? [], page.rooms.filter(hasName).map(({ room }) => room)].flat());
  const found: FoundRoom[] = [];
  for (const each of [...codes].slice(0, MAX_FOUND)) {
    const stored = await readStoredRoom(rooms, OPERATOR, each);
    if (stored.ok) found.push(describeRoom(stored.value));
    else if (stored.error.code !== "no-such-room") throw new OutageError(stored.error.message);
  }
  return found;
}

/** Field by field, so that no fleet can be among them. */
function describeRoom({ state, id, archived }: StoredRoom): FoundRoom {
  const { code, rules, phase, listed, isClosed, tournament = null } = state;
  const seats = SEATS.flatMap((seat) => {
    const occupant = state.seats[seat];
    if (!occupant) return [];
    const { name, player, bot } = occupant;
    return { seat, name, account: accountKindOf(player), isComputer: bot !== null };
  });
  const isArchived = archived !== null;
  return { room: code, game: id, rules, phase, listed, isClosed, isArchived, tournament, seats };
}

/** The title is among the settings' JSON, so other matches there are dropped afterwards. */
async function findTournaments(
  database: Database,
  code: string | null,
  key: string,
): Promise<FoundTournament[]> {
  const rows = await database
    .selectFrom("tournaments")
    .leftJoin("sanctions", (join) =>
      join.onRef("subject", "=", "code").on("kind", "=", "tournament-closure"),
    )
    .select(["code", "settings", "phase", "sanctions.id as closure"])
    .where((eb) =>
      eb.or([
        eb("code", "=", code ?? ""),
        contains(eb.fn("lower", ["settings"]), JSON.stringify(key).slice(1, -1)),
      ]),
    )
    .orderBy("tournaments.createdAt", "desc")
    .limit(10 * MAX_FOUND)
    .execute();
  return rows
    .map(({ code: tournament, settings, phase, closure }) => {
      const { title, format } = JSON.parse(settings) as TournamentSettings;
      return { tournament, title, format, phase, isClosed: closure !== null };
    })
    .filter(({ tournament, title }) => tournament === code || nameKeyOf(title).includes(key))
    .slice(0, MAX_FOUND);
}

/** The shortest names first, so that an exact match leads. */
async function findPlayers(database: Database, key: string): Promise<FoundPlayer[]> {
  const accounts = await database
    .selectFrom("accounts")
    .select(["id", "name", "bot", "createdAt"])
    .where((eb) => contains(eb.ref("nameKey"), key))
    .orderBy((eb) => eb.fn("length", ["nameKey"]))
    .limit(MAX_FOUND)
    .execute();
  const players: FoundPlayer[] = [];
  for (const { id, name, bot, createdAt } of accounts) {
    const seats = database.selectFrom("openSeats").select("room").where("account", "=", id);
    const open = await seats.orderBy("createdAt", "desc").limit(MAX_FOUND).execute();
    players.push({
      ...{ name, bot: bot === 1, createdAt, isModerator: await isModerator(database, id) },
      sanctions: await listSanctions(database, id),
      rooms: open.map(({ room }) => room),
    });
  }
  return players;
}

function contains(column: Expression<unknown>, part: string): Expression<SqlBool> {
  return sql`${column} like ${`%${part.replace(/[!%_]/g, "!$&")}%`} escape '!'`;
}
