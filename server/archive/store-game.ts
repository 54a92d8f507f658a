/** The one transaction that archives a game, rates it, and counts it in its players' totals. */
import { presetOf } from "../../shared/game/rules.ts";
import { bySeat, SEATS, type Seat } from "../../shared/game/seat.ts";
import { ERASED_PLAYER, isAccount } from "../../shared/room/player-id.ts";
import { occupantOf, type RoomState } from "../../shared/room/state.ts";
import type { Database } from "../database/database.ts";
import { lockAccount } from "../database/locks.ts";
import {
  holdersOf,
  NOBODY,
  withHolders,
  writePersonal,
  type Holder,
} from "../rooms/log/holders.ts";
import { tagOf } from "../store/store.ts";
import { rateGame } from "./rate-game.ts";
import { addToScores, addToTotals, countShots } from "./totals.ts";

interface Game {
  id: string;
  state: RoomState;
  holders: [Holder, Holder];
  log: string;
  entryCount: number;
}

/**
 * `state` is that of `entries`, and has ended. A repeat rates and counts nothing again, but takes
 * what has come since: chat, a rematch's code, and a guest's signing up.
 */
export async function storeGame(
  database: Database,
  state: RoomState,
  entries: string[],
): Promise<void> {
  const id = state.code + tagOf(entries[0] ?? "");
  const log = JSON.stringify(withHolders(entries, [NOBODY, NOBODY]));
  await database.transaction().execute(async (transaction) => {
    const holders = await lockHolders(transaction, holdersOf(state));
    const game = { id, state, holders, log, entryCount: entries.length };
    if (!(await insertGame(transaction, game))) await updateGame(transaction, game);
  });
}

/** An account that has been erased meanwhile becomes nobody. */
async function lockHolders(transaction: Database, holders: Holder[]): Promise<[Holder, Holder]> {
  const erased = new Set<string>();
  for (const player of holders.map((holder) => holder.player).sort()) {
    if (isAccount(player) && !(await lockAccount(transaction, player))) erased.add(player);
  }
  return bySeat((seat) => {
    const holder = holders[seat] ?? NOBODY;
    return erased.has(holder.player) ? NOBODY : holder;
  });
}

/** False if it has been archived before. */
async function insertGame(transaction: Database, game: Game): Promise<boolean> {
  const { id, state, holders, log, entryCount } = game;
  const { code: room, rules, winner } = state;
  const [endedAt, reason] = [state.endedAt ?? 0, state.reason ?? ""];
  const preset = presetOf(rules) ?? "custom";
  const inserted = await transaction
    .insertInto("games")
    .values({
      ...{ id, room, preset, winner, reason, endedAt, log, entryCount },
      rules: JSON.stringify(rules),
      rated: 0,
    })
    .onConflict((conflict) => conflict.doNothing())
    .returning("id")
    .executeTakeFirst();
  if (!inserted) return false;

  const players = bySeat((seat) => holders[seat].player);
  const ratings = await rateGame(transaction, state, players);
  if (ratings)
    await transaction.updateTable("games").set({ rated: 1 }).where("id", "=", id).execute();
  const seats = SEATS.map((seat) => ({
    ...{ game: id, seat, endedAt, listed: Number(state.listed), player: players[seat] },
    personal: writePersonal(holders[seat]),
    bot: occupantOf(state, seat).bot,
    ...countShots(occupantOf(state, seat)),
    ...ratings?.[seat],
  }));
  await transaction.insertInto("gameSeats").values(seats).execute();
  await count(transaction, state, players, SEATS);
  return true;
}

async function updateGame(transaction: Database, game: Game): Promise<void> {
  const { id, state, holders, log, entryCount } = game;
  // It also locks the game. A failover may have left a log with another ending, or fewer entries.
  const updated = await transaction
    .updateTable("games")
    .set({ log, entryCount })
    .where((eb) => eb.and({ id, endedAt: state.endedAt ?? 0 }))
    .where("entryCount", "<=", entryCount)
    .returning("id")
    .executeTakeFirst();
  if (!updated) return;

  const query = transaction.selectFrom("gameSeats").select("player").where("game", "=", id);
  const stored = (await query.orderBy("seat").execute()).map(({ player }) => player);
  const players = bySeat((seat) => stored[seat] ?? ERASED_PLAYER);
  const adopted: Seat[] = [];
  for (const seat of SEATS) {
    const [before, { player }] = [players[seat], holders[seat]];
    const wasGuest = !isAccount(before) && before !== ERASED_PLAYER;
    // A guest who has signed up may have erased the account before this ran.
    if (player !== before && !(wasGuest && (isAccount(player) || player === ERASED_PLAYER)))
      continue;
    if (player !== before) adopted.push(seat);
    players[seat] = player;
    await transaction
      .updateTable("gameSeats")
      .set({ player, personal: writePersonal(holders[seat]) })
      .where((eb) => eb.and({ game: id, seat }))
      .execute();
  }
  if (adopted.length > 0) await count(transaction, state, players, adopted);
}

async function count(
  transaction: Database,
  state: RoomState,
  players: [string, string],
  seats: readonly Seat[],
): Promise<void> {
  if (state.reason === "aborted") return;
  for (const seat of seats) {
    if (isAccount(players[seat])) await addToTotals(transaction, state, seat, players[seat]);
  }
  if (players.every(isAccount)) await addToScores(transaction, state, players);
}
