import { expect, test } from "vitest";
import { bySeat, SEATS } from "../../../shared/game/seat.ts";
import { foldEvent } from "../../../shared/room/fold.ts";
import { seriesBefore } from "../../../shared/summary/series.ts";
import { firstSeatsChance, MODELS, winChances } from "../../../shared/summary/win-chance.ts";
import { calibrationOf, playGames } from "../../bench/win-chance/games.ts";
import { foldedView, openGame, simulate, valueOf, VARIANTS } from "../../support/simulation.ts";

const TURN_RULES = ["single", "streak", "salvo"] as const;
const east = (row, col, length) => ({ row, col, direction: "E", length });

function startDuel(turnRule, fleets) {
  const game = openGame({ fleet: [3, 2], turnRule });
  valueOf(game.send(1, { type: "join", name: "Bo" }));
  for (const seat of SEATS) {
    valueOf(game.send(seat, { type: "place", placement: { ships: fleets[seat] } }));
  }
  return game;
}

/** Each seat fires at its own cells in order, until the one in turn has too few left. */
function fireAll(game, cells, afterEach = () => undefined) {
  const left = cells.map((own) => own.map(([row, col]) => ({ row, col })));
  while (left[game.room.turn]?.length >= game.room.shotsDue) {
    const { turn, shotsDue } = game.room;
    valueOf(game.send(turn, { type: "fire", cells: left[turn].splice(0, shotsDue) }));
    afterEach();
  }
}

test.each(TURN_RULES)("under %s turns, the hidden ships make no difference", (turnRule) => {
  const shots = [0, 1, 2, 3, 4, 5].map((col) => [0, col]);
  const chancesWith = (hidden) => {
    const fleets = bySeat((seat) => [east(0, seat * 5, 2), hidden[seat]]);
    const [game, seen] = [startDuel(turnRule, fleets), []];
    fireAll(game, [shots, shots], () => {
      // The players' views have their own ships in them.
      for (const viewer of [null, 0, 1]) seen.push(winChances(game.viewFor(viewer)));
      expect(seen.slice(-2)).toEqual([seen.at(-3), seen.at(-3)]);
    });
    return seen;
  };
  const chances = chancesWith([east(1, 0, 3), east(9, 7, 3)]);
  expect(new Set(chances.map(String)).size).toBeGreaterThan(3);
  expect(chancesWith([east(5, 5, 3), { row: 2, col: 2, direction: "S", length: 3 }])).toEqual(
    chances,
  );
});

test.each(TURN_RULES)("under %s turns, sinking a ship puts a side ahead", (turnRule) => {
  const fleet = [east(0, 0, 3), east(9, 0, 2)];
  const game = startDuel(turnRule, [fleet, fleet]);
  expect(winChances(game.viewFor(null))[0]).toBeGreaterThan(0.5);
  expect(winChances(game.viewFor(null))[0]).toBeLessThan(0.55);
  const inRow = (row) => [0, 1, 2, 3].map((col) => [row, col]);
  fireAll(game, [inRow(5), inRow(0)]);
  expect(winChances(game.viewFor(null))[1]).toBeGreaterThan(0.53);
});

test.each(Object.entries(VARIANTS))("%s: there is no certainty before the end", (_, rules) => {
  const game = simulate(rules, 7);
  let view = foldedView(game, null, []);
  for (const event of game.eventsFor(null)) {
    view = foldEvent(view, event);
    const chances = winChances(view);
    expect(chances !== null).toBe(view.rules.mode === "duel" && view.turn !== null);
    if (!chances) continue;
    expect(Math.min(...chances)).toBeGreaterThan(0.0099);
    expect(chances[0] + chances[1]).toBeCloseTo(1);
  }
});

test.each(TURN_RULES)(
  "under %s turns, it forecasts games that it was not fitted on",
  (turnRule) => {
    const rules = { size: 7, fleet: [4, 3, 2], turnRule };
    const samples = playGames(rules, {
      firstSeed: 2_000_000,
      count: 150,
      levels: ["easy", "medium"],
    });
    const { meanGap, brier } = calibrationOf(samples, (at) =>
      firstSeatsChance(at, MODELS[turnRule]),
    );
    expect(meanGap).toBeLessThan(0.08);
    // Always saying 50% scores 0.25.
    expect(brier).toBeLessThan(0.24);
  },
);

test("a series is counted across swapped seats, and says when it is not whole", async () => {
  const chain = (winners) => async (code) => {
    const at = Number(code);
    return at in winners ? { winner: winners[at], previous: at > 0 ? `${at - 1}` : null } : null;
  };
  // One player wins from seat 0, 1 and 0, and after a game with no winner is in seat 0 again.
  expect(await seriesBefore({ previous: "3" }, chain([0, 1, 0, null]))).toEqual({
    ...{ wins: [3, 0], games: 4, isWhole: true },
  });
  expect(await seriesBefore({ previous: "1" }, chain({ 1: 0 }))).toEqual({
    ...{ wins: [0, 1], games: 1, isWhole: false },
  });
  expect(await seriesBefore({ previous: "29" }, chain(Array(30).fill(0)))).toEqual({
    ...{ wins: [10, 10], games: 20, isWhole: false },
  });
});
