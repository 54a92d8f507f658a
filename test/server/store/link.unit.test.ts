import { pino } from "pino";
import { afterEach, expect, test, vi } from "vitest";
import { Link } from "../../../server/store/redis/link.ts";
import { StoreError } from "../../../server/store/store.ts";

afterEach(() => vi.useRealTimers());

function callThatWaits(timerTurns) {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  const link = new Link(pino({ level: "silent" }));
  link.lastAwayAt = 0;
  let answer;
  const call = link.call(new Promise((resolve) => (answer = resolve)));
  for (let turn = 0; turn < timerTurns; turn++) vi.advanceTimersToNextTimer();
  return { link, call, answer };
}

test("an answer that a busy node has not read yet is no outage", async () => {
  const { link, call, answer } = callThatWaits(4);
  answer("PONG");
  expect(await call).toBe("PONG");
  await new Promise(setImmediate);
  expect(link.lastAwayAt).toBe(0);
});

test("nor is a stall of the node, in which timers run once however long it lasts", async () => {
  const { link, call, answer } = callThatWaits(1);
  await new Promise(setImmediate);
  answer("PONG");
  expect(await call).toBe("PONG");
  expect(link.lastAwayAt).toBe(0);
});

test("no answer is one", async () => {
  const { link, call } = callThatWaits(4);
  await expect(call).rejects.toThrow(StoreError);
  expect(link.lastAwayAt).toBeGreaterThan(0);
});
