import { expect, test } from "vitest";
import { playGame } from "../../../client/terminal/bots/game.ts";
import { summarise } from "../../../client/terminal/bots/summary.ts";
import { PLACEMENT_STYLES } from "../../../shared/bots/model/placement-styles.ts";
import { drawFleet } from "../../../shared/bots/hider.ts";
import { checkFleet } from "../../../shared/game/fleet.ts";
import { seededRandom } from "../../../shared/game/random.ts";
import { PRESETS } from "../../../shared/game/rules.ts";
import { cellsOf } from "../../../shared/game/ship.ts";
import { seeds } from "../scenes.ts";

const RULES = PRESETS.classic;

// So few games only catch a gross loss of strength. `battleship bots` gives the real figures.
test.each([
  ["easy", "uniform", 62, 68],
  ["medium", "uniform", 49, 55],
  ["expert", "uniform", 42, 46],
  ["expert", "rim", 28, 39],
  ["expert", "apart", 40, 44],
  ["counter", "rim", 49, 54],
  ["counter", "expert", 46, 50],
])("%s sinks a fleet hidden as %s in %i to %i shots", (shooter, hider, min, max) => {
  const outcomes = seeds(100).map((seed) => playGame(shooter, hider, RULES, seed));
  const { mean } = summarise(shooter, hider, outcomes);
  expect(mean).toBeGreaterThan(min);
  expect(mean).toBeLessThan(max);
});

const fleetsOf = (style, count) =>
  seeds(count).map((seed) => drawFleet(PLACEMENT_STYLES[style], RULES, seededRandom(seed), 1e6));

test.each([
  ["uniform", 0.29],
  ["mild-rim", 0.4],
  ["rim", 1],
])("the placement style %s puts %f of ship cells on the rim", (style, share) => {
  const cells = fleetsOf(style, 1000).flat().flatMap(cellsOf);
  const onRim = cells.filter(({ row, col }) => row % 9 === 0 || col % 9 === 0);
  expect(Math.abs(onRim.length / cells.length - share)).toBeLessThan(0.02);
});

test("ships that are hidden apart never touch", () => {
  for (const ships of fleetsOf("apart", 100)) {
    expect(checkFleet(ships, { ...RULES, touching: false }).ok).toBe(true);
  }
});

test("a summary has the mean, its interval, the median and the time a move", () => {
  const outcomes = [100, 20, 40, 40, 50, 50].map((shots) => ({ shots, moves: 10, ms: 5 }));
  expect(summarise("easy", "rim", outcomes)).toMatchObject({
    mean: 50,
    interval: [expect.closeTo(21.84), expect.closeTo(78.16)],
    median: 45,
    msPerMove: 0.5,
  });
});
