/** Changes two players' ratings by the result of their game. */
import { LIMITS } from "../../shared/core/limits.ts";
import { presetOf } from "../../shared/game/rules.ts";
import { bySeat, opponentOf, SEATS } from "../../shared/game/seat.ts";
import {
  afterIdling,
  afterPeriod,
  FIRST_RATING,
  isProvisional,
} from "../../shared/rating/glicko.ts";
import { accountKindOf, isAccount } from "../../shared/room/player-id.ts";
import type { RoomState } from "../../shared/room/state.ts";
import type { Database } from "../database/database.ts";
import type { GameSeatRow, RatingRow } from "../database/tables.ts";
import { DAY_MS } from "../rooms/log/retention.ts";

type SeatRating = Pick<
  GameSeatRow,
  "ratedPreset" | "ratedNumber" | "ratingBefore" | "ratingAfter" | "deviationAfter"
>;

/** Both accounts must be locked. Null if the game changes no rating. */
export async function rateGame(
  transaction: Database,
  { rated, rules, winner, endedAt }: RoomState,
  players: [string, string],
): Promise<[SeatRating, SeatRating] | null> {
  const preset = presetOf(rules);
  if (!rated || !preset || winner === null || endedAt === null) return null;
  if (!players.every(isAccount)) return null;
  const today = await countRatedGames(transaction, players, endedAt - DAY_MS);
  if (today >= LIMITS.ratedGamesPerPairPerDay) return null;

  const stored = await transaction
    .selectFrom("ratings")
    .selectAll()
    .where("account", "in", players)
    .where("preset", "=", preset)
    .execute();
  const before = bySeat((seat) => {
    const row = stored.find(({ account }) => account === players[seat]);
    const { games, playedAt } = row ?? { games: 0, playedAt: endedAt };
    return { ...afterIdling(row ?? FIRST_RATING, endedAt - playedAt), games, playedAt };
  });
  const after = bySeat((seat): RatingRow => {
    const [account, own] = [players[seat], before[seat]];
    const game = { opponent: before[opponentOf(seat)], score: Number(winner === seat) };
    const rating = afterPeriod(own, [game]);
    const board = accountKindOf(account) === "bot" ? "bots" : "people";
    return {
      ...{ account, preset, ...rating, games: own.games + 1 },
      playedAt: Math.max(own.playedAt, endedAt),
      board: isProvisional(rating) ? null : board,
    };
  });
  for (const seat of SEATS) {
    await transaction
      .insertInto("ratings")
      .values(after[seat])
      .onConflict((conflict) => conflict.columns(["account", "preset"]).doUpdateSet(after[seat]))
      .execute();
  }
  return bySeat((seat) => ({
    ratedPreset: preset,
    ratedNumber: after[seat].games,
    ratingBefore: before[seat].rating,
    ratingAfter: after[seat].rating,
    deviationAfter: after[seat].deviation,
  }));
}

async function countRatedGames(
  database: Database,
  [first, second]: [string, string],
  since: number,
): Promise<number> {
  const { count } = await database
    .selectFrom("gameSeats as own")
    .innerJoin("gameSeats as other", "other.game", "own.game")
    .select((eb) => eb.fn.countAll<number>().as("count"))
    .where("own.player", "=", first)
    .where("own.endedAt", ">", since)
    .where("own.ratedPreset", "is not", null)
    .where("other.player", "=", second)
    .where("other.endedAt", ">", since)
    .executeTakeFirstOrThrow();
  return count;
}
