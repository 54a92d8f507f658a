import { pino } from "pino";
import { afterEach, expect, test, vi } from "vitest";
import { RedisWatchdog } from "../../../server/store/redis/watchdog.ts";
import { StoreError } from "../../../server/store/store.ts";

afterEach(() => vi.useRealTimers());

function callThatWaits(timerTurns) {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  const watchdog = new RedisWatchdog(pino({ level: "silent" }));
  watchdog.lastOutageAt = 0;
  let answer;
  const call = watchdog.call(new Promise((resolve) => (answer = resolve)));
  for (let turn = 0; turn < timerTurns; turn++) vi.advanceTimersToNextTimer();
  return { watchdog, call, answer };
}

test("an answer that a busy node has not read yet is no outage", async () => {
  const { watchdog, call, answer } = callThatWaits(4);
  answer("PONG");
  expect(await call).toBe("PONG");
  await new Promise(setImmediate);
  expect(watchdog.lastOutageAt).toBe(0);
});

test("a stall of the node, in which timers run once however long it lasts, is no outage", async () => {
  const { watchdog, call, answer } = callThatWaits(1);
  await new Promise(setImmediate);
  answer("PONG");
  expect(await call).toBe("PONG");
  expect(watchdog.lastOutageAt).toBe(0);
});

test("no answer for two seconds is an outage", async () => {
  const { watchdog, call } = callThatWaits(4);
  await expect(call).rejects.toThrow(StoreError);
  expect(watchdog.lastOutageAt).toBeGreaterThan(0);
});
