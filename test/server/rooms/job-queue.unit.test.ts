import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { JobQueue } from "../../../server/rooms/live/job-queue.ts";
import { StoreError } from "../../../server/store/store.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const failAfter = (ms) => () =>
  new Promise((_, reject) => setTimeout(reject, ms, new StoreError("No answer in time.")));
const outcomeOf = (result) => result.catch(() => "refused");
const work = async () => "done";

test("jobs that waited behind a silent store are refused with the first, and later ones run", async () => {
  const jobs = new JobQueue();
  const first = outcomeOf(jobs.run(failAfter(2000)));
  await vi.advanceTimersByTimeAsync(1900);
  const second = outcomeOf(jobs.run(work));
  await vi.advanceTimersByTimeAsync(100);

  expect([await first, await second]).toEqual(["refused", "refused"]);
  expect(await jobs.run(work)).toBe("done");
});

test("a prompt refusal, as of a write when memory is full, refuses no other job", async () => {
  const jobs = new JobQueue();
  const outcomes = [failAfter(5), work].map((job) => outcomeOf(jobs.run(job)));
  await vi.advanceTimersByTimeAsync(5);

  expect(await Promise.all(outcomes)).toEqual(["refused", "done"]);
});
