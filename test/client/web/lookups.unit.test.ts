import { expect, onTestFinished, test, vi } from "vitest";
import { waitingLookups, withRetries } from "../../../client/web/state/lookups.ts";
import { accept, refuse } from "../../../shared/core/result.ts";

function lookUp(...answers) {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const view = vi.fn(() => Promise.resolve(answers.length > 1 ? answers.shift() : answers[0]));
  return { view, answer: withRetries({ view }).view("ABCD2345") };
}

test("a rate-limited look-up is repeated when the server says, with a sign of it", async () => {
  const limited = refuse("rate-limited", undefined, { retryAfterMs: 3000 });
  const { view, answer } = lookUp(limited, accept("view"));
  await vi.advanceTimersByTimeAsync(2999);
  expect([view.mock.calls.length, waitingLookups.value]).toEqual([1, 1]);
  await vi.advanceTimersByTimeAsync(1);
  expect([await answer, waitingLookups.value]).toEqual([accept("view"), 0]);
});

test.each([
  ["unavailable", 5],
  ["no-such-room", 1],
])("%s is passed on after %i attempts", async (code, attempts) => {
  const { view, answer } = lookUp(refuse(code));
  await vi.runAllTimersAsync();
  expect([(await answer).error.code, view.mock.calls.length]).toEqual([code, attempts]);
});
