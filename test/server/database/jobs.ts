/** Jobs that any node claims. */
import { pino } from "pino";
import { expect, onTestFinished, test, vi } from "vitest";
import { insertJob, Jobs } from "../../../server/jobs/jobs.ts";
import { connect } from "./connect.ts";

async function startJobs(url) {
  const database = await connect(url);
  const jobs = new Jobs(database, pino({ level: "silent" }));
  onTestFinished(() => jobs.close());
  return { jobs, database, rows: () => database.selectFrom("jobs").selectAll().execute() };
}

/** A handler whose first run lasts until `finish`. */
function heldOnce() {
  let finish;
  const held = new Promise((resolve) => (finish = () => resolve(null)));
  return { finish, handler: vi.fn(async () => null).mockReturnValueOnce(held) };
}

/** `Date.now` stands still, but for the function that this gives. */
function stopTheDate() {
  const start = Date.now();
  const now = vi.spyOn(Date, "now").mockReturnValue(start);
  onTestFinished(() => now.mockRestore());
  return (time) => now.mockReturnValue(time);
}

const until = (read) => expect.poll(read, { interval: 10 });

export function jobsSuite(newDatabase) {
  test("two nodes that race run each job once, and leave a kind that they do not know", async () => {
    const url = await newDatabase();
    const nodes = [await startJobs(url), await startJobs(url)];
    const keys = Array.from({ length: 40 }, (_, index) => String(10 + index));
    await nodes[0].database.transaction().execute(async (transaction) => {
      for (const key of keys) await insertJob(transaction, { kind: "work", key, dueAt: 0 });
      await insertJob(transaction, { kind: "of a later release", key: "", dueAt: 0 });
    });
    const ran = [];
    for (const { jobs } of nodes) jobs.handle("work", async ({ key }) => (ran.push(key), null));

    await until(nodes[0].rows).toMatchObject([{ kind: "of a later release", revision: 0 }]);
    expect(ran.sort()).toEqual(keys);
  });

  test("a job whose node hangs is another's when the lease expires", async () => {
    const url = await newDatabase();
    const [hung, other] = [await startJobs(url), await startJobs(url)];
    const setDate = stopTheDate();
    const { handler, finish } = heldOnce();
    onTestFinished(finish);
    hung.jobs.handle("work", handler);
    await hung.jobs.schedule("work", "held");
    await until(() => handler.mock.calls).toHaveLength(1);
    const [{ leasedUntil }] = await hung.rows();

    const ran = [];
    other.jobs.handle("work", async ({ key }) => (ran.push(key), null));
    await other.jobs.schedule("work", "free");
    await until(other.rows).toMatchObject([{ key: "held" }]);
    expect(ran).toEqual(["free"]);

    setDate(leasedUntil);
    other.jobs.wake(0);
    await until(other.rows).toEqual([]);
    expect(ran).toEqual(["free", "held"]);
  });

  test("a job that fails waits twice as long each time, until it works", async () => {
    const { jobs, rows } = await startJobs(await newDatabase());
    const setDate = stopTheDate();
    const handler = vi.fn().mockRejectedValue(new Error("It failed."));
    jobs.handle("work", handler);
    await jobs.schedule("work", "key");

    for (const [index, waitMs] of [1000, 2000, 4000].entries()) {
      const dueAt = Date.now() + waitMs;
      await until(rows).toMatchObject([{ failures: index + 1, dueAt, leasedUntil: 0 }]);
      if (index === 2) handler.mockResolvedValue(null);
      setDate(dueAt);
      jobs.wake(0);
    }
    await until(rows).toEqual([]);
    expect(handler).toHaveBeenCalledTimes(4);
  });

  test("a job that is scheduled again while it runs is run again", async () => {
    const { jobs, rows } = await startJobs(await newDatabase());
    const { handler, finish } = heldOnce();
    onTestFinished(finish);
    jobs.handle("work", handler);
    await jobs.schedule("work", "key");
    await until(() => handler.mock.calls).toHaveLength(1);
    await jobs.schedule("work", "key");
    finish();

    await until(rows).toEqual([]);
    expect(handler).toHaveBeenCalledTimes(2);
  });
}
