/** A node is killed at each step between a game's end and its rating, and two race for one job. */
import { sql } from "kysely";
import Sqlite from "libsql";
import { describe, expect, test } from "vitest";
import { auditArchive, readArchive } from "./auditor.ts";
import { deploy, PATIENCE } from "./deployment.ts";
import { newAccount, startGame } from "./players.ts";
import { STEPS } from "./steps.ts";

const CLAIM = STEPS["after the job is scheduled"].statement;
/** A write lock that is held this long is the trigger's. */
const LOCK_WAIT_MS = 1500;

const jobOf = (database, room) =>
  database
    .selectFrom("jobs")
    .selectAll()
    .where((eb) => eb.and({ kind: "archive", key: room }));

/** Each makes the node stop at the step, and gives `reached`, and `clear` for after its death. */
const TRAPS = {
  PostgreSQL({ nodes: [node] }, { statement }) {
    const held = node.proxy.hold(statement);
    return { reached: () => held, clear() {} };
  },

  /** No proxy fits in front of a file, so a trigger that never finishes holds the statement. */
  async SQLite({ database, path }, { write }) {
    const forever =
      "with recursive n(i) as (select 1 union all select i from n) select max(i) from n";
    const trigger = `create trigger trap before ${write} begin select (${forever}); end`;
    await sql.raw(trigger).execute(database);
    const probe = new Sqlite(path);
    probe.exec(`pragma busy_timeout = ${LOCK_WAIT_MS}`);
    const tryLock = async () => probe.exec("begin immediate; commit");
    return {
      reached: () => expect.poll(() => tryLock().catch(String), PATIENCE).toMatch(/locked/),
      clear: () => (probe.close(), sql`drop trigger trap`.execute(database)),
    };
  },
};

describe.each(Object.keys(TRAPS))("on %s", (engine) => {
  test("a node that is killed at any step leaves each game rated once", async () => {
    const deployment = await deploy(engine, 1);
    const { database, nodes } = deployment;
    const [node] = nodes;
    const players = [await newAccount(node.url), await newAccount(node.url)];
    const games = [];
    for (const [name, step] of Object.entries(STEPS)) {
      const game = await startGame(players, { listed: true });
      const { room } = game;
      const { dueAt } = await jobOf(database, room).executeTakeFirstOrThrow();
      const trap = await TRAPS[engine](deployment, step);
      await game.resign();
      await trap.reached();
      await node.kill("SIGKILL");
      await trap.clear();

      const job = await jobOf(database, room).executeTakeFirstOrThrow();
      const rows = await database
        .selectFrom("games")
        .select("id")
        .where("room", "=", room)
        .execute();
      const stored = { isScheduled: job.dueAt < dueAt, isLeased: job.leasedUntil > 0 };
      expect({ ...stored, games: rows.length }, name).toEqual(step.stored);

      // Nobody opens the room until it is archived, so the job alone has to do it.
      await node.start();
      await expect.poll(() => jobOf(database, room).execute(), PATIENCE).toEqual([]);
      const archived = await readArchive(database);
      games.push(await game.outcome());
      expect(auditArchive(games, archived), name).toEqual([]);
      await deployment.audit(games);
    }
  });
});

describe("two nodes on PostgreSQL", () => {
  async function gameOnTwoNodes() {
    const deployment = await deploy("PostgreSQL", 2);
    const players = [];
    for (const { url } of deployment.nodes) players.push(await newAccount(url));
    const game = await startGame(players);
    const holdOnBoth = (statement) => deployment.nodes.map(({ proxy }) => proxy.hold(statement));
    return { ...deployment, game, holdOnBoth };
  }

  test("that claim a job at the same moment: one gets it", async () => {
    const { game, holdOnBoth, audit } = await gameOnTwoNodes();
    const claims = holdOnBoth(CLAIM);
    await game.resign();
    const replies = await Promise.all((await Promise.all(claims)).map((send) => send()));
    const claimed = replies.map((reply) => /UPDATE (\d+)/.exec(reply)?.[1]);
    expect(claimed.sort()).toEqual(["0", "1"]);
    await audit([await game.outcome()]);
  });

  test("that are both in the transaction: the second waits, and rates nothing", async () => {
    const { game, holdOnBoth, audit, database, nodes, postgres } = await gameOnTwoNodes();
    const writes = holdOnBoth(STEPS["inside the transaction"].statement);
    await game.resign();
    const send = await Promise.race(writes);
    for (const { proxy } of nodes) proxy.stopHolding();
    // As if the lease had run out.
    await database.updateTable("jobs").set({ leasedUntil: 0 }).execute();
    const blocked = "select query from pg_stat_activity where wait_event_type = 'Lock'";
    await expect
      .poll(async () => (await postgres.query(blocked))[0]?.query, PATIENCE)
      .toMatch(/battleship_accounts/);
    await send();
    await audit([await game.outcome()]);
  });

  test("of which one freezes in the transaction: the other rates, and the first wakes harmlessly", async () => {
    const { game, holdOnBoth, audit, database, nodes } = await gameOnTwoNodes();
    const writes = holdOnBoth(STEPS["inside the transaction"].statement);
    await game.resign();
    const frozen = await Promise.race(writes.map((write, at) => write.then(() => nodes[at])));
    await frozen.kill("SIGSTOP");
    for (const { proxy } of nodes) proxy.stopHolding();
    await (
      await writes[nodes.indexOf(frozen)]
    )();

    const ratings = () => database.selectFrom("ratings").select("games").execute();
    await expect.poll(ratings, PATIENCE).toEqual([{ games: 1 }, { games: 1 }]);
    await frozen.kill("SIGCONT");
    await frozen.waitFor(/The database failed[^]*The database answers again/);
    await audit([await game.outcome()]);
  });
});
