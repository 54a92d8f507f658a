/** Slow clocks, the order of Your games, and what makes an invitation rated. */
import { afterEach, expect, test, vi } from "vitest";
import { onLowClock } from "../../../client/web/features/playing/low-clock.ts";
import { formatClock, nextTickMs } from "../../../client/web/i18n/format.ts";
import { describeClock } from "../../../client/web/i18n/rules.ts";
import { formOf, readForm } from "../../../client/web/components/room-form.ts";
import { byUrgency } from "../../../client/web/state/game-order.ts";

const [HOUR, DAY] = [3600, 86_400];

afterEach(() => vi.useRealTimers());

test.each([
  [65, "1:05", 1000],
  [HOUR, "60:00", 1000],
  [HOUR + 1, "1h 1m", 1000],
  [4 * HOUR, "4h", 60_000],
  [DAY - 60, "23h 59m", 60_000],
  [DAY - 30, "1d", 30_000],
  [2 * DAY + 5 * HOUR, "2d 5h", 60_000],
  [42 * DAY, "42d", 60_000],
])("%i s on a clock reads %s, and is drawn again in %i ms", (seconds, text, tickMs) => {
  expect([formatClock(seconds), nextTickMs(seconds * 1000)]).toEqual([text, tickMs]);
});

test("a slow clock is described exactly", () => {
  expect(describeClock(12 * HOUR)).toMatch("A turn lasts 12 hours, and placing 36 hours.");
  expect(describeClock(HOUR + 1)).toMatch("A turn lasts 3,601 seconds");
});

test("a 42-day clock runs low 10 s before its end, and not at once", () => {
  vi.useFakeTimers({ now: 0 });
  const view = { you: 0, turn: 0, deadline: 42 * DAY * 1000 };
  const listener = vi.fn();
  onLowClock({ view, now: () => Date.now(), onView: () => () => undefined }, listener);
  vi.advanceTimersByTime(view.deadline - 10_001);
  expect(listener).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1);
  expect(listener).toHaveBeenCalledOnce();
});

test("challenges and one's own turns come first, by their deadlines", () => {
  const own = (room, standing, dueAt, more = {}) => ({
    room,
    game: { opponent: "Bo", standing, dueAt },
    ...more,
  });
  const games = [
    own("ended", "won"),
    own("theirs", "their-turn", 1),
    own("sent", "to-place", undefined, { challenge: { isOwn: true } }),
    own("untimed", "your-turn"),
    own("later", "your-turn", 9),
    own("sooner", "to-place", 5),
    own("received", "to-place", undefined, { challenge: { isOwn: false } }),
  ];
  const order = "received sooner later untimed sent theirs ended";
  expect(byUrgency(games).map(({ room }) => room)).toEqual(order.split(" "));
});

test("an invitation is rated only with a duel preset's rules, and then has a clock", () => {
  const read = (preset, typed = {}) => readForm({ ...formOf(preset), ...typed }, true).value;
  expect(read("salvo")).toMatchObject({ rated: true, rules: { turnSeconds: 30 } });
  expect(read("classic", { slowSeconds: DAY, turnSeconds: "x" })).toMatchObject({
    rated: true,
    rules: { turnSeconds: DAY },
  });
  for (const options of [read("hunt"), read("classic", { size: "8" })]) {
    expect([options.rated, options.rules.turnSeconds]).toEqual([undefined, null]);
  }
});
