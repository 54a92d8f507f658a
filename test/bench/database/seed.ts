/** Fills a migrated database with accounts and rated games, in SQL that both engines take. */
import { MIGRATIONS } from "../../../server/database/migrate.ts";
import { resolveRules } from "../../../shared/game/resolve-rules.ts";

const DAY_MS = 24 * 3600_000;

/** The same as `idOf` in the SQL. Account 0 is the heavy player, who is in a tenth of all games. */
export const accountOf = (n) => ({ id: `account:${1_000_000 + n}`, name: `player${n}` });
const idOf = (n) => `'account:' || (1000000 + ${n})`;
const nameOf = (n) => `'player' || ${n}`;
const upTo = (count) =>
  `(with recursive numbers(n) as (select cast(0 as bigint) union all
    select n + 1 from numbers where n < ${count - 1}) select n from numbers) as series`;

/** Indexes are dropped and made again, which is many times faster than keeping them up. */
export function seedSql({ accounts, games }) {
  const now = Date.now();
  const indexes = MIGRATIONS.flat().filter((statement) => statement.startsWith("create index"));
  const rules = JSON.stringify(resolveRules({ preset: "classic", turnSeconds: 30 }).value);
  const others = accounts - 1;
  const audiences = "(select 'owner' as audience union all select 'public') as audiences";
  return [
    ...indexes.map((statement) => `drop index ${statement.split(" ")[2]}`),
    `insert into battleship_accounts (id, name, name_key, bot, password_hash, recovery_hash, created_at)
      select ${idOf("n")}, ${nameOf("n")}, ${nameOf("n")}, 0, '${"x".repeat(84)}', '${"x".repeat(43)}', ${now}
      from ${upTo(accounts)}`,
    `insert into battleship_credentials (id, account, kind, hash, label, created_at, used_at, online_until)
      select id, id, 'session', id, '', ${now}, ${now}, 0 from battleship_accounts`,
    // One in ten is provisional, and another has just become inactive.
    `insert into battleship_ratings (account, preset, rating, deviation, volatility, games, played_at, board)
      select ${idOf("n")}, 'classic', 1000 + n * 7919 % 100003 % 1200, 60, 0.06, 20,
        case when n % 10 = 1 then ${now - 31 * DAY_MS} else ${now} end,
        case when n % 10 = 2 then null else 'people' end
      from ${upTo(accounts)}`,
    `insert into battleship_habits (account, hiding, first_shots)
      select id, '[${new Array(100).fill(3)}]', '[${new Array(100).fill(1)}]' from battleship_accounts`,

    // A player's games are spread over the whole table, against a new opponent each time.
    `create temporary table pairings as
      select 'game' || (100000000 + n) as game, ${now - games * 10_000} + n * 10000 as ended_at,
        case when n % 10 = 0 then 0 else 1 + n % ${others} end as first,
        1 + (n + 1 + n / ${others} * 7) % ${others} as second,
        n / 10 % 2 as listed, n / 20 % 2 as winner
      from ${upTo(games)}`,
    `create temporary view seats as
      select pairings.*, seat, case when seat = 0 then first else second end as own,
        case when seat = 0 then second else first end as other,
        case when seat = winner then 1 else 0 end as won
      from pairings cross join (select 0 as seat union all select 1) as both_seats`,
    `insert into battleship_games (id, room, preset, rules, rated, winner, reason, ended_at, log, entry_count)
      select game, substr(game, 6), 'classic', '${rules}', 1, winner, 'sunk', ended_at, '[]', 0 from pairings`,
    `insert into battleship_game_seats (game, seat, player, personal, fired, hits, ended_at, listed,
        rated_preset, rated_number, rating_before, rating_after, deviation_after)
      select game, seat, ${idOf("own")}, '{"name":"' || ${nameOf("own")} || '","chat":[]}', 50, 15,
        ended_at, listed, 'classic', 1, 1500, 1510, 60
      from seats order by ended_at, seat`,
    `insert into battleship_scores (account, audience, opponent, games, wins, losses)
      select ${idOf("own")}, audience, ${idOf("other")}, count(*), sum(won), sum(1 - won)
      from seats cross join ${audiences} where audience = 'owner' or listed = 1
      group by own, audience, other order by own, audience, other`,
    `insert into battleship_results (account, audience, preset, games, wins, losses, fired, hits)
      select account, audience, 'classic', sum(games), sum(wins), sum(losses), 50 * sum(games), 15 * sum(games)
      from battleship_scores group by account, audience`,
    ...indexes,
  ].join(";\n");
}
