/**
 * Takes a cheat's rated games out of the ratings. Each opponent gets back the points that they lost,
 * and the cheat gives up those that they won. Later games of others are not rated again.
 */
import { MODERATION_LIMITS } from "../../shared/protocol/moderation.ts";
import type { Database } from "../database/database.ts";
import { lockAccount } from "../database/locks.ts";
import type { VoidedGameRow } from "../database/moderation-tables.ts";

const ROWS_PER_STATEMENT = 500;

/** The latest games that still count. Voiding again takes those that were left, or have come since. */
export async function voidGames(transaction: Database, cheat: string): Promise<void> {
  const games = await transaction
    .selectFrom("gameSeats as own")
    .innerJoin("games", "games.id", "own.game")
    .innerJoin("gameSeats as other", "other.game", "own.game")
    .select(["own.game", "other.player as opponent", "games.preset"])
    .select(["own.ratingBefore as ownBefore", "own.ratingAfter as ownAfter"])
    .select(["other.ratingBefore as otherBefore", "other.ratingAfter as otherAfter"])
    .where("own.player", "=", cheat)
    .where("games.rated", "=", 1)
    .whereRef("other.seat", "!=", "own.seat")
    .orderBy("own.endedAt", "desc")
    .limit(MODERATION_LIMITS.voidedGames)
    .execute();
  const rows = games.map(({ game, opponent, preset, ...ratings }): VoidedGameRow => {
    const refund = Math.max((ratings.otherBefore ?? 0) - (ratings.otherAfter ?? 0), 0);
    const forfeit = Math.max((ratings.ownAfter ?? 0) - (ratings.ownBefore ?? 0), 0);
    return { cheat, game, opponent, preset, refund, forfeit };
  });
  await movePoints(transaction, rows, 1);
  for (let at = 0; at < rows.length; at += ROWS_PER_STATEMENT) {
    const batch = rows.slice(at, at + ROWS_PER_STATEMENT);
    await transaction.insertInto("voidedGames").values(batch).execute();
  }
  await setRated(transaction, cheat, 0);
}

export async function restoreGames(transaction: Database, cheat: string): Promise<void> {
  const query = transaction.selectFrom("voidedGames").selectAll().where("cheat", "=", cheat);
  await movePoints(transaction, await query.execute(), -1);
  await setRated(transaction, cheat, 1);
  await transaction.deleteFrom("voidedGames").where("cheat", "=", cheat).execute();
}

async function movePoints(
  transaction: Database,
  rows: VoidedGameRow[],
  sign: 1 | -1,
): Promise<void> {
  const byAccount = new Map<string, Map<string, number>>();
  function add(account: string, preset: string, points: number): void {
    const byPreset = byAccount.get(account) ?? new Map<string, number>();
    byAccount.set(account, byPreset.set(preset, (byPreset.get(preset) ?? 0) + points));
  }
  for (const { cheat, opponent, preset, refund, forfeit } of rows) {
    add(opponent, preset, sign * refund);
    add(cheat, preset, -sign * forfeit);
  }
  for (const account of [...byAccount.keys()].sort()) {
    await lockAccount(transaction, account);
    for (const [preset, points] of byAccount.get(account) ?? []) {
      await transaction
        .updateTable("ratings")
        .set((eb) => ({ rating: eb("rating", "+", points) }))
        .where((eb) => eb.and({ account, preset }))
        .execute();
    }
  }
}

async function setRated(transaction: Database, cheat: string, rated: 0 | 1): Promise<void> {
  const voided = transaction.selectFrom("voidedGames").select("game").where("cheat", "=", cheat);
  await transaction.updateTable("games").set({ rated }).where("id", "in", voided).execute();
}
