/** Keeps each account's totals as its games are archived, so that a profile reads no history. */
import { CLASSIC_FLEET, presetOf } from "../../shared/game/rules.ts";
import { opponentOf, SEATS, type Seat } from "../../shared/game/seat.ts";
import { cellsOf } from "../../shared/game/ship.ts";
import type { Habits, Score } from "../../shared/protocol/history.ts";
import { unpackShot } from "../../shared/room/packed-shot.ts";
import { occupantOf, type RoomState, type SeatState } from "../../shared/room/state.ts";
import type { Database } from "../database/database.ts";
import type { Audience, ResultRow } from "../database/tables.ts";

const HABIT_BOARD_SIZE = 10;
const FIRST_SHOTS = 5;

export function countShots({ shots }: SeatState): { fired: number; hits: number } {
  const hits = shots.filter((shot) => unpackShot(shot).result !== "miss").length;
  return { fired: shots.length, hits };
}

/** The account must be locked. */
export async function addToTotals(
  transaction: Database,
  state: RoomState,
  seat: Seat,
  account: string,
): Promise<void> {
  const preset = presetOf(state.rules) ?? "custom";
  const occupant = occupantOf(state, seat);
  // Shots fired with the ships in sight say nothing of a player's aim.
  const shots = occupant.peeked ? { fired: 0, hits: 0 } : countShots(occupant);
  const { games, wins, losses } = scoreOf(state, seat);
  for (const audience of audiencesOf(state)) {
    const key = { account, audience, preset };
    const query = transaction.selectFrom("results").selectAll();
    const old = await query.where((eb) => eb.and(key)).executeTakeFirst();
    const isBest = isFullHunt(state, seat) && shots.fired < (old?.bestShots ?? Infinity);
    const row: ResultRow = {
      ...key,
      games: (old?.games ?? 0) + games,
      wins: (old?.wins ?? 0) + wins,
      losses: (old?.losses ?? 0) + losses,
      fired: (old?.fired ?? 0) + shots.fired,
      hits: (old?.hits ?? 0) + shots.hits,
      bestShots: isBest ? shots.fired : (old?.bestShots ?? null),
      bestRoom: isBest ? state.code : (old?.bestRoom ?? null),
    };
    await transaction
      .insertInto("results")
      .values(row)
      .onConflict((conflict) =>
        conflict.columns(["account", "audience", "preset"]).doUpdateSet(row),
      )
      .execute();
  }
  if (state.rules.size === HABIT_BOARD_SIZE) await addToHabits(transaction, occupant, account);
}

export async function addToScores(
  transaction: Database,
  state: RoomState,
  players: [string, string],
): Promise<void> {
  const rows = SEATS.flatMap((seat) =>
    audiencesOf(state).map((audience) => ({
      ...{ account: players[seat], audience, opponent: players[opponentOf(seat)] },
      ...scoreOf(state, seat),
    })),
  );
  await transaction
    .insertInto("scores")
    .values(rows)
    .onConflict((conflict) =>
      conflict.columns(["account", "audience", "opponent"]).doUpdateSet((eb) => ({
        games: eb("scores.games", "+", eb.ref("excluded.games")),
        wins: eb("scores.wins", "+", eb.ref("excluded.wins")),
        losses: eb("scores.losses", "+", eb.ref("excluded.losses")),
      })),
    )
    .execute();
}

export async function readHabits(database: Database, account: string): Promise<Habits> {
  const query = database.selectFrom("habits").selectAll().where("account", "=", account);
  const row = await query.executeTakeFirst();
  const countsIn = (json?: string): number[] =>
    json ? (JSON.parse(json) as number[]) : new Array<number>(HABIT_BOARD_SIZE ** 2).fill(0);
  return { hiding: countsIn(row?.hiding), firstShots: countsIn(row?.firstShots) };
}

async function addToHabits(
  transaction: Database,
  { fleet, shots, peeked }: SeatState,
  account: string,
): Promise<void> {
  const habits = await readHabits(transaction, account);
  const first = peeked ? [] : shots.slice(0, FIRST_SHOTS).map(unpackShot);
  const chosen = [
    [habits.hiding, fleet?.board.ships.flatMap((ship) => cellsOf(ship)) ?? []],
    [habits.firstShots, first.filter(({ auto }) => !auto)],
  ] as const;
  for (const [counts, cells] of chosen) {
    for (const { row, col } of cells) {
      const index = row * HABIT_BOARD_SIZE + col;
      counts[index] = (counts[index] ?? 0) + 1;
    }
  }
  const row = {
    hiding: JSON.stringify(habits.hiding),
    firstShots: JSON.stringify(habits.firstShots),
  };
  await transaction
    .insertInto("habits")
    .values({ account, ...row })
    .onConflict((conflict) => conflict.column("account").doUpdateSet(row))
    .execute();
}

function audiencesOf({ listed }: RoomState): Audience[] {
  return listed ? ["owner", "public"] : ["owner"];
}

/** A hunt is no contest between its two seats. */
function scoreOf({ rules, winner }: RoomState, seat: Seat): Score {
  const isDecided = rules.mode === "duel" && winner !== null;
  return {
    games: 1,
    wins: Number(isDecided && winner === seat),
    losses: Number(isDecided && winner !== seat),
  };
}

/** Only hunts of the same fleet on the same board can be compared. */
function isFullHunt(state: RoomState, seat: Seat): boolean {
  const isClassic = String(occupantOf(state, 0).fleet?.lengths) === String(CLASSIC_FLEET);
  const isSunk = state.reason === "sunk" && state.winner === seat;
  return presetOf(state.rules) === "hunt" && isClassic && isSunk && !occupantOf(state, seat).peeked;
}
