/**
 * Times the functions behind the routes in a large database and in one a hundredth of its size, in
 * turns, and checks their query plans. HTTP is left out: it would add the same to both.
 */
import { CompiledQuery, sql } from "kysely";
import Sqlite from "libsql";
import { pino } from "pino";
import { readHistory } from "../../../server/archive/history.ts";
import { readProfile } from "../../../server/archive/profile.ts";
import { readLeaderboard } from "../../../server/archive/ratings.ts";
import { Safeguards } from "../../../server/safeguards/safeguards.ts";
import { databaseAddressOf, openDatabase } from "../../../server/database/open.ts";
import { cpuMsOf } from "../harness/cores.js";
import { median } from "../harness/report.js";
import { rounded } from "./clients.ts";
import { accountOf, seedSql } from "./seed.ts";

const safeguards = new Safeguards();

const SIZES = {
  postgres: { accounts: 100_000, games: 1_000_000 },
  sqlite: { accounts: 10_000, games: 100_000 },
};
const [WARM_UP_ROUNDS, ROUNDS] = [20, 150];
const MAX_RATIO = 2;
const HEAVY = accountOf(0);

/** Each gives the rows that it read. `anyone` is another player in each round. */
const READS = {
  leaderboard: ({ database }) =>
    readLeaderboard({ database, safeguards }, { preset: "classic", bots: false, limit: 50 }),
};
for (const viewer of ["own", "another's"]) {
  const askerOf = (account) => (viewer === "own" ? account.id : accountOf(1).id);
  const profile = async (database, account) =>
    (await readProfile({ database, safeguards }, account.name, askerOf(account))).value.opponents;
  const history = async (database, account, after = undefined) =>
    (
      await readHistory({ database, safeguards }, account.name, askerOf(account), {
        limit: 20,
        after,
      })
    ).value.games;
  Object.assign(READS, {
    [`profile, ${viewer}`]: ({ database }, anyone) => profile(database, anyone),
    [`profile, ${viewer}, heavy`]: ({ database }) => profile(database, HEAVY),
    [`history, ${viewer}`]: ({ database }, anyone) => history(database, anyone),
    [`history, ${viewer}, heavy`]: ({ database }) => history(database, HEAVY),
    [`history, ${viewer}, heavy, deep`]: ({ database, middle }) => history(database, HEAVY, middle),
  });
}

async function seeded({ newDatabase, postgres }, engine, size) {
  const url = await newDatabase(engine);
  const address = databaseAddressOf({ database: url });
  const database = await openDatabase(address, pino());
  if (engine === "postgres") {
    // A replica's session checks no foreign keys. Autovacuum would do the rest in time.
    const quickly = "set session_replication_role = replica; set work_mem = '256MB'; set jit = off";
    await postgres.query(`${quickly}; set maintenance_work_mem = '512MB'; ${seedSql(size)}`, url);
    await postgres.query("vacuum analyze", url);
  } else {
    const file = new Sqlite(address.path);
    file.exec(
      `pragma cache_size = -200000; pragma foreign_keys = off; begin; ${seedSql(size)}; commit`,
    );
    file.exec("pragma wal_checkpoint(truncate)");
    file.close();
  }
  const halfWay = database.selectFrom("games").select(["endedAt", "id"]).orderBy("id");
  const [{ endedAt, id }] = await halfWay
    .where("id", ">", `game${1e8 + size.games / 2}`)
    .limit(1)
    .execute();
  const anyone = (round) => accountOf(2 + ((round * 7919) % (size.accounts - 2)));
  return { database, middle: `${endedAt}.${id}`, anyone };
}

async function plansOf(engine, { database, ...rest }, read) {
  const queries = [];
  const recording = database.withPlugin({
    transformQuery({ node, queryId }) {
      queries.push(database.getExecutor().compileQuery(node, queryId));
      return node;
    },
    transformResult: async ({ result }) => result,
  });
  await read({ ...rest, database: recording }, rest.anyone(1));
  const explain = engine === "postgres" ? "explain (analyze, timing off)" : "explain query plan";
  const plans = [];
  for (const { sql, parameters } of queries) {
    const { rows } = await database.executeQuery(
      CompiledQuery.raw(`${explain} ${sql}`, [...parameters]),
    );
    plans.push({ sql, plan: rows.map((row) => Object.values(row).at(-1)).join("\n") });
  }
  return plans;
}

/** No whole table is read, and no more than a few pages' rows are handled or sorted. */
function isBounded({ sql, plan }) {
  const counts = [...plan.matchAll(/(?:actual rows=|Removed by Filter: )(\d+)/g)];
  if (counts.some(([, count]) => Number(count) > 200)) return false;
  return !/^SCAN /m.test(plan) && !(/TEMP B-TREE/.test(plan) && / limit /.test(sql));
}

/** Counts this process, which includes SQLite's thread, and the connection's PostgreSQL process. */
async function cpuClockOf(engine, { database }) {
  const query = sql`select pg_backend_pid() as pid`;
  const backend = engine === "postgres" && (await query.execute(database)).rows[0].pid;
  return () => {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1000 + (backend ? cpuMsOf(backend) : 0);
  };
}

async function compare(engine, both, read, showsPlans) {
  const sides = [];
  for (const filled of both) {
    sides.push({ filled, cpuClock: await cpuClockOf(engine, filled), ms: [], cpuMs: [], rows: [] });
  }
  for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
    for (const side of round % 2 === 0 ? sides : sides.toReversed()) {
      const [usedMs, startedAt] = [side.cpuClock(), performance.now()];
      const { length } = await read(side.filled, side.filled.anyone(round));
      if (round < WARM_UP_ROUNDS) continue;
      side.ms.push(performance.now() - startedAt);
      side.cpuMs.push(side.cpuClock() - usedMs);
      side.rows.push(length);
    }
  }
  const plans = await plansOf(engine, both[1], read);
  for (const each of plans) {
    if (showsPlans || !isBounded(each)) console.log(`${each.sql}\n${each.plan}\n`);
  }
  const [rows, ms, cpuMs] = ["rows", "ms", "cpuMs"].map((name) =>
    sides.map((side) => median(side[name])),
  );
  return {
    rows: rows.join(", "),
    ms: ms.map(rounded).join(", "),
    ratio: rounded(ms[1] / ms[0]),
    cpuMs: cpuMs.map(rounded).join(", "),
    cpuRatio: rounded(cpuMs[1] / cpuMs[0]),
    isMet: ms[1] <= MAX_RATIO * ms[0] && plans.every(isBounded) && !rows.includes(0),
  };
}

export async function measureReads(bench) {
  const results = [];
  for (const engine of bench.engines) {
    const { accounts, games } = SIZES[engine];
    const both = [
      await seeded(bench, engine, { accounts: accounts / 100, games: games / 100 }),
      await seeded(bench, engine, { accounts, games }),
    ];
    for (const [name, read] of Object.entries(READS)) {
      results.push({ engine, name, ...(await compare(engine, both, read, bench.plans)) });
    }
    for (const { database } of both) await database.destroy();
  }
  return results;
}
