import { expect, test } from "vitest";
import { completeAim } from "../../../shared/game/known-water.ts";
import { seededRandom } from "../../../shared/game/random.ts";
import { ABORT } from "../../../shared/room/clock.ts";
import { outcomeOf } from "../../../shared/summary/outcome.ts";
import { losesOnNextTimeout } from "../../../shared/summary/remedies.ts";
import { foldedView, openGame } from "../../support/simulation.ts";
import { cell, JOIN, place, RESIGN, ship, shoot, SMALL_FLEET } from "../scenes.ts";
import { seeds, SMALL_RULES, startGame } from "../scenes.ts";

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

test("views count a seat's missed turns in a row, a salvo as one", () => {
  const game = startTimed({ turnRule: "salvo" });
  const missed = () =>
    [game.viewFor(1), foldedView(game, 1)].map((view) => view.seats[0].missedTurns);
  game.runOutClock();
  shoot(game, "A4", "B4");
  expect([missed(), losesOnNextTimeout(game.viewFor(0), 0)]).toEqual([[1, 1], false]);
  game.runOutClock();
  expect([missed(), losesOnNextTimeout(game.viewFor(0), 0)]).toEqual([[2, 2], true]);
});

test.each(seeds(40))("a time-out fires at no cell that must be water (seed %i)", (seed) => {
  const game = openGame({ ...TIMED, mode: "hunt", fleet: [3, 1], touching: false }, { seed });
  game.send(0, place([ship("B2", "E", 1), ship("A5", "E", 3)]));
  game.send(1, JOIN);
  shoot(game, "B2");
  shoot(game, "B5");
  const water = ["A1", "B1", "C1", "A2", "C2", "A3", "B3", "C3", "A4", "C4"].map(cell);
  const [{ row, col }] = game.runOutClock();
  expect(water).not.toContainEqual({ row, col });
});

test("a salvo takes known water only when it has no other cells left", () => {
  const findings = { shots: [{ ...cell("A1"), result: "sunk" }], sunk: [ship("A1", "E", 1)] };
  const aim = { aimed: [cell("E5")], count: 22 };
  const cells = completeAim({ size: 5, touching: false }, findings, aim, seededRandom(1));
  expect([cells[0], new Set(cells.map((each) => JSON.stringify(each))).size]).toEqual([
    cell("E5"),
    22,
  ]);
  expect(cells.flatMap(({ row, col }, index) => (row < 2 && col < 2 ? index : []))).toEqual([21]);
});

test.each([
  ["resigned", (game) => game.send(1, RESIGN)],
  ["timeout", (game) => game.runOutClock()],
  [
    "failover",
    (game) => [0, 1].forEach((seat) => game.send(seat, place(SMALL_FLEET))) ?? game.append([ABORT]),
  ],
])("an aborted game says why: %s", (cause, abort) => {
  const game = openGame(TIMED);
  game.send(1, JOIN);
  abort(game);
  for (const view of [game.viewFor(0), foldedView(game, 0)]) {
    expect(outcomeOf(view)).toEqual({ result: "called-off", reason: "aborted", cause });
  }
});
