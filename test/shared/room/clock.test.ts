import { expect, test } from "vitest";
import { openGame } from "../../support/simulation.ts";
import { JOIN, place, RESIGN, ship, shoot, SMALL_FLEET } from "../scenes.ts";
import { SMALL_RULES, startGame } from "../scenes.ts";

const TIMED = { ...SMALL_RULES, turnSeconds: 10 };
// Too many cells for a few random shots to sink.
const LONG_SHIPS = [ship("A1", "E", 5), ship("A2", "E", 5)];
const startTimed = (rules = {}) => startGame({ ...TIMED, fleet: [5, 5], ...rules }, LONG_SHIPS);
const timeLeft = (game) => game.viewFor(null).deadline - game.now;

test("an untimed game has no deadline", () => {
  const game = startGame();
  shoot(game, "A1");

  expect(new Set(game.eventsFor(null).map((event) => event.deadline ?? null))).toEqual(
    new Set([null]),
  );
});

test("placing gets three turns' time once both seats are taken, and missing it aborts", () => {
  const game = openGame(TIMED);
  expect(game.room.clock).toBeNull();
  game.send(1, JOIN);
  game.now += 4000;
  game.send(0, place(SMALL_FLEET));
  expect(timeLeft(game)).toBe(26_000);

  game.runOutClock();
  expect(game.room).toMatchObject({ phase: "ended", winner: null, reason: "aborted", clock: null });
});

test("each turn gets the full time, and the end stops the clock", () => {
  const game = startTimed();
  expect(timeLeft(game)).toBe(10_000);
  game.now += 7000;
  shoot(game, "E5");
  expect(timeLeft(game)).toBe(10_000);

  game.send(0, RESIGN);
  expect(game.viewFor(null).deadline).toBeNull();
});

test("nothing happens before the deadline", () => {
  expect(startTimed().runOutClock({ lateMs: -1 })).toEqual([]);
});

test("a shot counts until the time-out is stored", () => {
  const game = startTimed();
  game.now += 11_000;

  expect(shoot(game, "A1")).toEqual(["hit"]);
});

test.each([
  ["single", 1],
  ["salvo", 2],
])("a missed %s turn is fired at random, and the third in a row loses", (turnRule, shots) => {
  const game = startTimed({ turnRule });
  for (const row of [4, 5]) {
    expect(game.runOutClock()).toMatchObject(Array(shots).fill({ seat: 0, auto: true }));
    shoot(game, ...[`A${row}`, `B${row}`].slice(0, shots));
  }

  expect(game.runOutClock()).toEqual([{ type: "ended", winner: 1, reason: "timeout" }]);
});

test("a shot by hand resets the count of missed turns", () => {
  const game = startTimed({ mode: "hunt" });
  const fired = [...game.runOutClock(), ...game.runOutClock()];
  const col = [0, 1, 2].find((each) => fired.every((shot) => shot.col !== each));
  shoot(game, `${"ABC"[col]}5`);
  game.runOutClock();
  game.runOutClock();
  expect(game.room.phase).toBe("firing");

  game.runOutClock();
  expect(game.room).toMatchObject({ winner: 0, reason: "timeout" });
});

test.each([
  ["is found over two seconds late", () => ({ lateMs: 2001 })],
  ["ran while the store was away", (game) => ({ storeAwayAt: game.now + 1 })],
])("a clock that %s restarts and costs nobody", (_name, outage) => {
  const game = startTimed({ turnRule: "salvo" });
  for (let times = 0; times < 4; times++) {
    expect(game.runOutClock(outage(game))).toEqual([{ type: "turn", turn: 0, shotsDue: 2 }]);
    expect(timeLeft(game)).toBe(10_000);
  }

  const placing = openGame(TIMED);
  placing.send(1, JOIN);
  placing.runOutClock(outage(placing));
  expect([placing.room.phase, timeLeft(placing)]).toEqual(["placing", 30_000]);
});

test("an outage before the clock started does not restart it", () => {
  const game = startTimed();

  expect(game.runOutClock({ storeAwayAt: game.now - 1, lateMs: 2000 })[0].auto).toBe(true);
});
