/** The order in which costly work runs, and who pays for it, on a clock that only the work moves. */
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { AddressBuckets, TokenBucketLimiter } from "../../../server/limits/rate-limiter.ts";
import { waitFor, WorkQueue } from "../../../server/limits/work-queue.ts";
import { accept } from "../../../shared/core/result.ts";
import { stopClock } from "./clients.ts";

let [queue, done, advance] = [null, [], null];

beforeEach(() => {
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  vi.spyOn(process, "cpuUsage").mockReturnValue({ user: Infinity, system: 0 });
  [queue, done, advance] = [new WorkQueue(), [], stopClock()];
});
afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

const connectionAt = (address = new AddressBuckets()) => new TokenBucketLimiter(address);

function* task(name, steps = 1, stepMs = 5) {
  for (let step = 1; ; step++) {
    advance(stepMs);
    done.push(name);
    if (step === steps) return accept(name);
    yield;
  }
}

async function outcomesOf(runs) {
  await vi.runAllTimersAsync();
  const results = await Promise.all(runs);
  return results.map(({ ok, value, error }) => (ok ? value : (error.details?.cause ?? error.code)));
}

test("addresses take turns by steps, however many tasks and connections each has", async () => {
  const busy = new AddressBuckets();
  const runs = ["a", "b"].map((name) => queue.run(connectionAt(busy), task(name, 3)));
  runs.push(queue.run(connectionAt(), task("x", 2)));
  // The rest waits for a later turn of the event loop.
  expect(done).toEqual(["a"]);
  expect(await outcomesOf(runs)).toEqual(["a", "b", "x"]);
  expect(done.join("")).toBe("aaxaxbbb");
});

test("a burst stops at its address's time, and what is refused has not begun", async () => {
  const busy = new AddressBuckets();
  const runs = Array.from({ length: 30 }, () => queue.run(connectionAt(busy), task("a", 1, 1000)));
  runs.push(queue.run(connectionAt(), task("x")));
  // 20 s, and the tenth of each second that comes back meanwhile.
  const expected = [...Array(23).fill("a"), ...Array(7).fill("processor-time"), "x"];
  expect(await outcomesOf(runs)).toEqual(expected);
  expect(done).toHaveLength(24);
});

test("an address has at most 1,000 tasks waiting, and a closed connection's are dropped", async () => {
  const connection = connectionAt();
  const runs = Array.from({ length: 1002 }, () => queue.run(connection, task("a")));
  connection.close();
  expect(await outcomesOf(runs)).toEqual([
    "a",
    ...Array(1000).fill("unavailable"),
    "processor-time",
  ]);
  expect(done).toEqual(["a"]);
});

test("a task that waits holds up only its address, and one that fails holds up nothing", async () => {
  let fail;
  function* waiting() {
    return yield* waitFor(new Promise((_, reject) => (fail = reject)));
  }
  const connection = connectionAt();
  const failure = queue.run(connection, waiting()).catch(({ message }) => message);
  const next = queue.run(connection, task("a"));
  await outcomesOf([queue.run(connectionAt(), task("x"))]);
  expect(done).toEqual(["x"]);
  fail(new Error("No answer."));
  expect(await outcomesOf([next])).toEqual(["a"]);
  expect(await failure).toBe("No answer.");
});
