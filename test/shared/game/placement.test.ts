import { expect, test } from "vitest";
import { cellAt } from "../../../shared/game/cell.ts";
import { checkFleet } from "../../../shared/game/fleet.ts";
import { randomFleet } from "../../../shared/game/placement.ts";
import { randomFrom, seededRandom } from "../../../shared/game/random.ts";
import { resolveRules } from "../../../shared/game/resolve-rules.ts";
import { PRESETS } from "../../../shared/game/rules.ts";
import { inReadingOrder, lengthsOf } from "../../../shared/game/ship.ts";
import { valueOf } from "../../support/simulation.ts";
import { seeds } from "../scenes.ts";

const DRAWS_PER_FLEET = 30;
const keyOf = (ships) => JSON.stringify(inReadingOrder(ships));

/** Each legal way to add a ship, by the fleet check alone: it shares no code with placement. */
function extensionsOf(ships, length, rules) {
  return seeds(rules.size ** 2)
    .flatMap((index) =>
      (length === 1 ? ["E"] : ["E", "S"]).map((direction) => [
        ...ships,
        { ...cellAt(index, rules.size), direction, length },
      ]),
    )
    .filter((fleet) => checkFleet(fleet, { ...rules, fleet: "any" }).ok);
}

/** Chi-square over every legal fleet, in standard deviations from what uniform draws would give. */
function biasOf(draw, rules) {
  const extend = (fleets, length) => fleets.flatMap((ships) => extensionsOf(ships, length, rules));
  const counts = new Map(rules.fleet.reduce(extend, [[]]).map((ships) => [keyOf(ships), 0]));
  for (let drawn = 0; drawn < counts.size * DRAWS_PER_FLEET; drawn++) {
    const key = keyOf(draw());
    // An illegal fleet has no count, and so makes the result NaN.
    counts.set(key, counts.get(key) + 1);
  }
  const deviations = [...counts.values()].map((count) => (count - DRAWS_PER_FLEET) ** 2);
  const chiSquare = deviations.reduce((sum, each) => sum + each) / DRAWS_PER_FLEET;
  const freedom = counts.size - 1;
  return Math.abs(chiSquare - freedom) / Math.sqrt(2 * freedom);
}

test.each([
  { size: 5, fleet: [4, 3], touching: true },
  { size: 5, fleet: [4, 3], touching: false },
  { size: 5, fleet: [4, 4, 1], touching: false },
])("every legal fleet is equally likely under %j", (rules) => {
  const random = seededRandom(1);

  expect(biasOf(() => valueOf(randomFleet(rules, random)), rules)).toBeLessThan(4);
});

test("that measure exposes placing ships one after another", () => {
  const [rules, random] = [{ size: 5, fleet: [4, 3], touching: false }, seededRandom(1)];
  const choices = extensionsOf([], 4, rules).map((first) => extensionsOf(first, 3, rules));
  const any = (items) => items[random(items.length)];

  expect(biasOf(() => any(any(choices)), rules)).toBeGreaterThan(8);
});

test.each(Object.entries(PRESETS))("random %s fleets are legal and all differ", (_name, rules) => {
  const fleets = seeds(30).map((seed) => valueOf(randomFleet(rules, seededRandom(seed))));

  for (const ships of fleets) expect(valueOf(checkFleet(ships, rules))).toEqual(ships);
  expect(new Set(fleets.map(keyOf)).size).toBe(30);
});

test("where any fleet is allowed, a random one is the classic one", () => {
  expect(lengthsOf(valueOf(randomFleet(PRESETS.hunt, seededRandom(1))))).toEqual([5, 4, 3, 3, 2]);
});

test.each([
  ["a full board", { size: 10, fleet: Array(20).fill(5) }],
  ["a full board of mixed ships", { size: 5, fleet: [5, 4, 4, 3, 3, 2, 2, 1, 1] }],
  ["a pinwheel", { size: 7, fleet: Array(12).fill(4) }],
  ["sea-battle on 7 by 7", { preset: "sea-battle", size: 7 }],
  ["the classic fleet, apart, on 7 by 7", { size: 7, touching: false }],
  ["500 carriers on a full board", { size: 50, fleet: Array(500).fill(5) }],
  ["500 carriers, apart", { size: 100, fleet: Array(500).fill(5), touching: false }],
])("a dense fleet is placed, in more ways than one: %s", (_name, request) => {
  const rules = valueOf(resolveRules(request));
  const fleets = seeds(6).map((seed) => valueOf(randomFleet(rules, seededRandom(seed))));

  for (const ships of fleets) expect(valueOf(checkFleet(ships, rules))).toEqual(ships);
  expect(new Set(fleets.map(keyOf)).size).toBeGreaterThan(1);
});

test("a fleet that cannot fit is refused", () => {
  const { error } = randomFleet({ size: 5, fleet: "any", touching: false }, seededRandom(1));

  expect(error).toMatchObject({ code: "bad-fleet", details: { cause: "no-fit" } });
});

test("a cryptographic source drops the words that would favour low numbers", () => {
  // 2^32 - 1 is the one word left over when the rest are shared among three.
  const random = randomFrom((words) => words.fill(5).set([2 ** 32 - 1, 2 ** 32 - 3]));

  expect([random(3), random(3)]).toEqual([1, 2]);
});
