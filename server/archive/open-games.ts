/** An account's games that are not archived yet, and the challenges that wait for its answer. */
import { accept, type Result } from "../../shared/core/result.ts";
import { bySeat } from "../../shared/game/seat.ts";
import type { OpenGame } from "../../shared/protocol/history.ts";
import { seatOf } from "../../shared/room/state.ts";
import { refresh } from "../rooms/live/commit.ts";
import type { Player } from "../rooms/principal.ts";
import { settle, show, type Deferred } from "../rooms/show.ts";
import type { ArchiveContext } from "./context.ts";

/** Slow games come first, because one that is forgotten is lost. */
const MAX_OPEN_GAMES = 200;
const ROOMS_AT_ONCE = 20;

export async function readOpenGames(
  context: ArchiveContext,
  principal: Player,
): Promise<Result<{ games: OpenGame[] }>> {
  const seats = await context.database
    .selectFrom("openSeats")
    .select("room")
    .where("account", "=", principal.player)
    .orderBy("isChallenge")
    .orderBy("isSlow", "desc")
    .orderBy("createdAt", "desc")
    .limit(MAX_OPEN_GAMES)
    .execute();
  const games: OpenGame[] = [];
  for (let at = 0; at < seats.length; at += ROOMS_AT_ONCE) {
    const batch = seats.slice(at, at + ROOMS_AT_ONCE);
    for (const read of await Promise.all(
      batch.map(({ room }) => readOpenGame(context, principal, room)),
    )) {
      if (!read.ok) return read;
      if (read.value) games.push(read.value);
    }
  }
  return accept({ games: await nameChallenged(context, games) });
}

/** A room knows the challenged account only by its id. */
async function nameChallenged(
  { database }: ArchiveContext,
  games: OpenGame[],
): Promise<OpenGame[]> {
  const sent = games.filter(
    ({ challenge, you, seats }) => challenge && you !== null && seats.includes(null),
  );
  if (sent.length === 0) return games;
  const rows = await database
    .selectFrom("openSeats")
    .innerJoin("accounts", "accounts.id", "openSeats.account")
    .select(["room", "name"])
    .where("isChallenge", "=", 1)
    .where(
      "room",
      "in",
      sent.map(({ room }) => room),
    )
    .execute();
  const names = new Map(rows.map(({ room, name }) => [room, name]));
  return games.map((game) => ({ ...game, challenged: names.get(game.room) }));
}

/** Null for a room that has expired, cannot be read, or no longer concerns the player. */
async function readOpenGame(
  { rooms }: ArchiveContext,
  principal: Player,
  code: string,
): Promise<Result<OpenGame | null>> {
  const { player, limiter } = principal;
  const read = await settle<OpenGame | null>(
    rooms.run(code, async (room): Promise<Deferred<OpenGame | null>> => {
      const state = await refresh(room, limiter);
      if (!state || state.isClosed) return accept(accept(null));
      const challenger = state.seats.find(Boolean)?.player;
      const isChallenged =
        state.challenge === player &&
        state.phase !== "ended" &&
        !(await rooms.context.safeguards.restrictions.hasBlocked(player, challenger));
      if (seatOf(state, player) === null && !isChallenged) return accept(accept(null));
      return show(room, state, principal, (latest) => {
        const view = room.viewOf(latest, seatOf(latest, player));
        const seats = bySeat((seat) => {
          const seen = view.seats[seat];
          return seen && { ...seen, ships: null, shots: [], sunk: [] };
        });
        return accept({ ...view, seats, chat: [] });
      });
    }),
  );
  return read.ok || !rooms.isUnreadable(code) ? read : accept(null);
}
