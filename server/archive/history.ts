/** A player's archived games, newest first, a page at a time. */
import { accept, type Result } from "../../shared/core/result.ts";
import type { Rules } from "../../shared/game/rules.ts";
import { bySeat, type Seat } from "../../shared/game/seat.ts";
import type { ArchivedGame, ArchivedSeat, HistoryPage } from "../../shared/protocol/history.ts";
import type { BotLevel, EndReason } from "../../shared/protocol/view.ts";
import { accountKindOf } from "../../shared/room/player-id.ts";
import { findAccount, noSuchPlayer } from "../accounts/names.ts";
import type { AccountRow, GameSeatRow } from "../database/tables.ts";
import { readHolder } from "../rooms/log/holders.ts";
import type { Archive } from "./context.ts";
import { ratingChangeOf } from "./ratings.ts";

/** A page's `next`: when its last game ended, and that game's id. */
export const HISTORY_CURSOR = /^(\d{1,15})\.([\w-]{1,32})$/;

interface Paging {
  limit: number;
  after?: string;
}

/** Others see only the games that were listed. */
export async function readHistory(
  archive: Archive,
  name: string,
  asker: string | null,
  paging: Paging,
): Promise<Result<HistoryPage>> {
  const account = await findShownAccount(archive, name, asker);
  if (!account) return noSuchPlayer();
  const page = await readGames(archive, account.id, { ...paging, isOwner: asker === account.id });
  return accept({ games: [...page.games.values()], next: page.next });
}

/** An account whose name must not be shown has no page, except for its owner. */
export async function findShownAccount(
  { database, safeguards }: Archive,
  name: string,
  asker: string | null,
): Promise<AccountRow | null> {
  const account = await findAccount(database, name);
  if (!account || account.id === asker) return account;
  return safeguards.hidesName(account.id, account.name, "public") ? null : account;
}

/** The games are by their ids. */
export async function readGames(
  { database, safeguards }: Archive,
  player: string,
  { limit, after = "", isOwner }: Paging & { isOwner: boolean },
): Promise<{ games: Map<string, ArchivedGame>; next: string | null }> {
  let query = database.selectFrom("gameSeats").select(["game", "endedAt", "seat", "listed"]);
  query = query.where("player", "=", player);
  if (!isOwner) query = query.where("listed", "=", 1);
  const [, endedAt, game] = HISTORY_CURSOR.exec(after) ?? [];
  if (game !== undefined) {
    query = query.where((eb) =>
      eb(eb.refTuple("endedAt", "game"), "<", eb.tuple(Number(endedAt), game)),
    );
  }
  const found = await query
    .orderBy("endedAt", "desc")
    .orderBy("game", "desc")
    .limit(limit + 1)
    .execute();
  const page = found.slice(0, limit);
  const games = new Map<string, ArchivedGame>();
  const last = page.at(-1);
  if (!last) return { games, next: null };

  const ids = page.map((own) => own.game);
  const rows = await database
    .selectFrom("games")
    .innerJoin("gameSeats", "gameSeats.game", "games.id")
    .selectAll("gameSeats")
    .select(["room", "rules", "rated", "winner", "reason"])
    .where("id", "in", ids)
    .orderBy("seat")
    .execute();
  for (const own of page) {
    const [first, second] = rows.filter((row) => row.game === own.game);
    if (!first || !second) continue;
    games.set(own.game, {
      room: first.room,
      rules: JSON.parse(first.rules) as Rules,
      listed: own.listed === 1,
      rated: first.rated === 1,
      winner: first.winner as Seat | null,
      reason: first.reason as EndReason,
      endedAt: own.endedAt,
      seat: own.seat as Seat,
      seats: bySeat((seat) => {
        const row = seat === 0 ? first : second;
        const described = describeSeat(row);
        const audience = own.listed === 1 ? "public" : "private";
        const isHidden = safeguards.hidesName(row.player, described.name, audience);
        return isHidden ? { ...described, name: null } : described;
      }),
    });
  }
  return { games, next: found.length > limit ? `${last.endedAt}.${last.game}` : null };
}

function describeSeat(row: GameSeatRow & { rated: number }): ArchivedSeat {
  return {
    name: readHolder(row).name,
    account: accountKindOf(row.player),
    bot: row.bot as BotLevel | null,
    fired: row.fired,
    hits: row.hits,
    rating: ratingChangeOf(row),
  };
}
