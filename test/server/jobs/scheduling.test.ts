/** No slow node, outage or erasure loses a job, and no shot makes one. */
import { sql } from "kysely";
import { pino } from "pino";
import { expect, onTestFinished, test, vi } from "vitest";
import { SignIns } from "../../../server/accounts/sign-ins.ts";
import { insertJob, Jobs } from "../../../server/jobs/jobs.ts";
import { Sanctions } from "../../../server/safeguards/sanctions.ts";
import {
  historyOf,
  onEachEngine,
  open,
  PASSWORD,
  signUp,
  startDuel,
  startService,
} from "../../support/accounts.ts";
import { startLocalNode } from "../../support/local-node.ts";

onEachEngine((newDatabase) => {
  test("a run that outlasts its lease does not delete the same job scheduled anew", async () => {
    const database = await open(await newDatabase());
    onTestFinished(() => database.destroy());
    const jobs = new Jobs(database, pino({ level: "silent" }));
    let finish;
    jobs.handle("slow", () => new Promise((resolve) => (finish = resolve)));
    await jobs.schedule("slow", "a");
    await expect.poll(() => finish).toBeDefined();

    // Another node has taken over and finished it, and it has been scheduled twice since.
    await database.deleteFrom("jobs").execute();
    const later = { kind: "slow", key: "a", dueAt: Date.now() + 3600_000 };
    for (let time = 0; time < 2; time++) await insertJob(database, later);
    finish(null);
    await jobs.close();
    expect(await database.selectFrom("jobs").selectAll().execute()).toMatchObject([later]);
  });

  async function twoPlayers() {
    const service = await startService(newDatabase());
    const [ada, bob] = [await signUp(service.url), await signUp(service.url)];
    const [a, b] = [await ada.connect(), await bob.connect()];
    return { ...service, ada, b, ...(await startDuel(a, b, { rated: true })) };
  }

  test("a game that ends in an outage is archived after it, however far off its next look is", async () => {
    const { database, ada, b, room } = await twoPlayers();
    await database
      .updateTable("jobs")
      .set({ dueAt: Date.now() + 3600_000 })
      .execute();
    const schedule = vi.spyOn(Jobs.prototype, "schedule");
    onTestFinished(() => schedule.mockRestore());
    await sql`alter table battleship_jobs rename to away`.execute(database);
    await b.must("resign", { room });
    await expect.poll(() => schedule.mock.settledResults[0]?.type).toBe("rejected");
    await sql`alter table away rename to battleship_jobs`.execute(database);
    expect(await historyOf(ada, 1)).toMatchObject([{ room, rated: true }]);
  });

  test("an erasure makes a room's job that is under way run again", async () => {
    const { data, database, ada, b, room } = await twoPlayers();
    await b.must("resign", { room });
    await historyOf(ada, 1);
    const job = database.selectFrom("jobs").selectAll().where("kind", "=", "archive");
    await expect.poll(() => job.execute()).toEqual([]);
    const claimed = { kind: "archive", key: room, createdAt: 0, dueAt: 0, failures: 0 };
    await database
      .insertInto("jobs")
      .values({ ...claimed, revision: 1, leasedUntil: Date.now() + 3600_000 })
      .execute();
    // The room is then gone from the store, so nothing but the erasure touches its job.
    data.logs.delete(room);

    expect((await ada.delete("/me", { password: PASSWORD })).status).toBe(200);
    expect((await job.executeTakeFirst()).revision).toBeGreaterThan(1);
  });

  test("a live shot of a rated game makes no query", async () => {
    const url = await newDatabase();
    const queries = [];
    const database = (await open(url)).withPlugin({
      transformQuery: ({ node }) => (queries.push(node), node),
      transformResult: async ({ result }) => result,
    });
    // The polls for jobs, revocations and sanctions run by the clock, whether or not anybody fires.
    const polls = [vi.spyOn(Jobs.prototype, "wake").mockReturnValue()];
    polls.push(vi.spyOn(SignIns.prototype, "watch").mockReturnValue(() => undefined));
    polls.push(vi.spyOn(Sanctions.prototype, "start").mockResolvedValue());
    onTestFinished(() => polls.forEach((poll) => poll.mockRestore()));
    const node = await startLocalNode(undefined, { database });
    const [ada, bob] = [await signUp(node.url), await signUp(node.url)];
    const { room, seats } = await startDuel(await ada.connect(), await bob.connect(), {
      rated: true,
    });

    queries.length = 0;
    for (const row of [9, 4, 0]) {
      for (const col of [0, 1]) {
        for (const seat of seats) await seat.must("fire", { room, cells: [{ row, col }] });
      }
    }
    // Nor when the opponent has gone.
    seats[1].socket.disconnect();
    await seats[0].next("presence", ({ online }) => !online[1], seats[0].received.length);
    await seats[0].must("fire", { room, cells: [{ row: 8, col: 8 }] });
    await seats[0].must("join", { room });
    expect(queries).toEqual([]);

    await seats[0].must("resign", { room });
    await expect.poll(() => queries).not.toEqual([]);
  });
});
