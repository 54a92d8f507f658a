import { expect, onTestFinished, test, vi } from "vitest";
import { BackoffTimer } from "../../../client/sdk/backoff-timer.ts";
import { Backoff } from "../../../client/sdk/backoff.ts";

function fixRandom(value) {
  const spy = vi.spyOn(Math, "random").mockReturnValue(value);
  onTestFinished(() => spy.mockRestore());
}

test.each([
  [0, [50, 100, 200, 400, 500]],
  [0.5, [100, 200, 400, 500, 500]],
  [0.75, [125, 250, 500, 500, 500]],
])("with the random number %d, the delays are %j until a reset", (random, delays) => {
  fixRandom(random);
  const backoff = new Backoff(100, 500);
  expect(delays.map(() => backoff.nextDelayMs())).toEqual(delays);
  backoff.reset();
  expect(backoff.nextDelayMs()).toBe(delays[0]);
});

test("the delay stays the longest however long the failures go on", () => {
  const backoff = new Backoff(100, 500);
  expect(Array.from({ length: 2000 }, () => backoff.nextDelayMs()).at(-1)).toBe(500);
});

test("a timer runs ever less often under constant requests, and soon again after a quiet time", () => {
  fixRandom(0.5);
  vi.useFakeTimers({ now: 0 });
  onTestFinished(() => vi.useRealTimers());
  const runs = [];
  const timer = new BackoffTimer(() => runs.push(Date.now()), { firstMs: 100, longestMs: 500 });
  while (Date.now() < 1700) {
    timer.request();
    vi.advanceTimersByTime(10);
  }
  expect(runs.splice(0)).toEqual([100, 300, 700, 1200, 1700]);

  vi.advanceTimersByTime(600);
  timer.request();
  vi.advanceTimersByTime(100);
  timer.request();
  timer.cancel();
  vi.runAllTimers();
  expect(runs).toEqual([2400]);
});
