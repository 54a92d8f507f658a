/**
 * Compares the archive with the last views of the games' players. It shares only the Glicko-2
 * formula with the server. It expects rated classic games, below the daily cap of any pair.
 */
import { isDeepStrictEqual } from "node:util";
import { afterPeriod, FIRST_RATING } from "../../../shared/rating/glicko.ts";

const TABLES = ["accounts", "games", "gameSeats", "ratings", "results", "scores", "habits"];
const SHIP_CELLS = 17;

export async function readArchive(database) {
  const archive = {};
  for (const table of [...TABLES, "openSeats"]) {
    archive[table] = await database.selectFrom(table).selectAll().execute();
  }
  return archive;
}

/** Gives a line for each thing that is wrong. */
export function auditArchive(views, archive) {
  const idOf = (name) => archive.accounts.find((account) => account.name === name)?.id;
  const games = views.map((view) => ({
    ...view,
    players: view.seats.map(({ name }) => idOf(name)),
  }));
  return [checkGames, checkTotals, checkRatings].flatMap((check) => [...check(games, archive)]);
}

function* differences(what, expected, found) {
  if (isDeepStrictEqual(expected, found)) return;
  yield `${what}: expected ${JSON.stringify(expected)}, found ${JSON.stringify(found)}`;
}

function seatsOf({ room }, archive) {
  const id = archive.games.find((row) => row.room === room)?.id;
  return archive.gameSeats.filter(({ game }) => game === id).sort((a, b) => a.seat - b.seat);
}

function* checkGames(games, archive) {
  for (const { room } of archive.games) {
    if (!games.some((game) => game.room === room)) yield `${room} is archived but was not played`;
  }
  for (const game of games) {
    const { room, winner, reason, players, seats } = game;
    const rows = archive.games.filter((row) => row.room === room);
    if (rows.length !== 1) {
      yield `${room} is archived ${rows.length} times`;
      continue;
    }
    const [row] = rows;
    yield* differences(`${room}'s end`, [winner, reason, 1], [row.winner, row.reason, row.rated]);
    yield* differences(
      `${room}'s seats`,
      seats.map(({ stats }, seat) => [players[seat], stats.fired, stats.hits]),
      seatsOf(game, archive).map(({ player, fired, hits }) => [player, fired, hits]),
    );
    if (archive.openSeats.some((seat) => seat.room === room)) yield `${room} is still open`;
  }
}

function* checkTotals(games, archive) {
  const [expected, found] = [new Map(), new Map()];
  function add(key, counts) {
    const sums = counts.map((count, at) => count + (expected.get(key)?.[at] ?? 0));
    expected.set(key, sums);
  }
  for (const { players, seats, winner, listed } of games) {
    for (const [seat, account] of players.entries()) {
      const score = [1, Number(winner === seat), Number(winner !== seat)];
      const { fired, hits } = seats[seat].stats;
      add(`habits of ${account}`, [SHIP_CELLS]);
      for (const audience of listed ? ["owner", "public"] : ["owner"]) {
        add(`${audience} results of ${account}`, [...score, fired, hits]);
        add(`${audience} score of ${account} against ${players[1 - seat]}`, score);
      }
    }
  }
  for (const { account, audience, games, wins, losses, fired, hits } of archive.results) {
    found.set(`${audience} results of ${account}`, [games, wins, losses, fired, hits]);
  }
  for (const { account, audience, opponent, games, wins, losses } of archive.scores) {
    found.set(`${audience} score of ${account} against ${opponent}`, [games, wins, losses]);
  }
  for (const { account, hiding } of archive.habits) {
    found.set(`habits of ${account}`, [JSON.parse(hiding).reduce((a, b) => a + b)]);
  }
  for (const key of new Set([...expected.keys(), ...found.keys()])) {
    yield* differences(key, expected.get(key), found.get(key));
  }
}

/** Games are rated in the order in which they are archived, which their seats' numbers record. */
function* checkRatings(games, archive) {
  const ratings = new Map();
  const ratingOf = (player) => ratings.get(player) ?? { ...FIRST_RATING, games: 0 };
  const waiting = new Set(games.map((game) => ({ ...game, rows: seatsOf(game, archive) })));
  const isNext = ({ players, rows }) =>
    players.every((player, seat) => rows[seat]?.ratedNumber === ratingOf(player).games + 1);

  for (let game; (game = [...waiting].find(isNext)); waiting.delete(game)) {
    const before = game.players.map(ratingOf);
    for (const [seat, player] of game.players.entries()) {
      const result = { opponent: before[1 - seat], score: Number(game.winner === seat) };
      const after = afterPeriod(before[seat], [result]);
      ratings.set(player, { ...after, games: before[seat].games + 1 });
      const { ratingBefore, ratingAfter } = game.rows[seat];
      const change = [before[seat].rating, after.rating];
      yield* differences(`${game.room}'s rating change`, change, [ratingBefore, ratingAfter]);
    }
  }
  for (const { room } of waiting) yield `${room} has no place in its players' rated games`;
  for (const { id } of archive.accounts) {
    const row = archive.ratings.find(({ account }) => account === id);
    const { rating, deviation, volatility, games } = row ?? { ...FIRST_RATING, games: 0 };
    yield* differences(`rating of ${id}`, ratingOf(id), { rating, deviation, volatility, games });
  }
}
