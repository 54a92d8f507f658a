import { expect, test } from "vitest";
import { afterIdling, afterPeriod, IDLE_PERIOD_MS } from "../../../shared/rating/glicko.ts";

const rated = (rating, deviation) => ({ rating, deviation, volatility: 0.06 });

test("it agrees with the worked example in Glickman's paper", () => {
  const after = afterPeriod(rated(1500, 200), [
    { opponent: rated(1400, 30), score: 1 },
    { opponent: rated(1550, 100), score: 0 },
    { opponent: rated(1700, 300), score: 0 },
  ]);
  expect(after.rating).toBeCloseTo(1464.06, 1);
  expect(after.deviation).toBeCloseTo(151.52, 1);
  expect(after.volatility).toBeCloseTo(0.05999, 4);
});

test("an idle player's deviation grows, up to a newcomer's", () => {
  const deviationAfter = (periods) =>
    afterIdling(rated(1800, 60), periods * IDLE_PERIOD_MS).deviation;
  expect(deviationAfter(0.9)).toBe(60);
  expect(deviationAfter(1)).toBeCloseTo(60.9, 1);
  expect(deviationAfter(10_000)).toBe(350);
});
