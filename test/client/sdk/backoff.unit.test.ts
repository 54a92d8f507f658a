import { expect, onTestFinished, test, vi } from "vitest";
import { Backoff } from "../../../client/sdk/backoff.ts";

test.each([
  [0, [50, 100, 200, 400, 500]],
  [0.5, [100, 200, 400, 500, 500]],
  [0.75, [125, 250, 500, 500, 500]],
])("with the random number %d, the delays are %j until a reset", (random, delays) => {
  const spy = vi.spyOn(Math, "random").mockReturnValue(random);
  onTestFinished(() => spy.mockRestore());
  const backoff = new Backoff(100, 500);
  expect(delays.map(() => backoff.nextDelayMs())).toEqual(delays);
  expect(backoff.failures).toBe(delays.length);
  backoff.reset();
  expect(backoff.nextDelayMs()).toBe(delays[0]);
});

test("the delay stays the longest however long the failures go on", () => {
  const backoff = new Backoff(100, 500);
  expect(Array.from({ length: 2000 }, () => backoff.nextDelayMs()).at(-1)).toBe(500);
});
