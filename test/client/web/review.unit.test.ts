import { expect, test } from "vitest";
import { columnsOf } from "../../../client/web/features/review/columns.ts";
import {
  accuracyText,
  cellFigure,
  chanceText,
  percent,
  signed,
} from "../../../client/web/features/review/wording.ts";

test("only a certainty reads as 0% or 100%, and no luck has no sign", () => {
  expect([0, 0.000123, 0.2, 1 / 3, 0.99999, 1 - 1e-15].map(percent).join(" ")).toBe(
    "0% 0.012% 20% 33.3% 99.9% 100%",
  );
  expect([-1.26, -0.01, 2].map(signed)).toEqual(["−1.3", "0.0", "+2.0"]);
});

test("an estimate says so, and rounding claims no certainty", () => {
  const estimates = [0.99, 0.8612, 0.000001, 0].map((chance) => chanceText(chance, true));
  expect(estimates).toEqual(["about 99%", "about 86%", "about 0.0001%", "0%"]);
  expect(chanceText(0.8612, false)).toBe("86.1%");
  expect([0.004, 0.5, 0.996, 1].map(cellFigure)).toEqual(["<1", "50", ">99", "100"]);
  expect([0, 0.001, 0.998, 1, null].map(accuracyText)).toEqual(["0%", "1%", "99%", "100%", "–"]);
});

test("a chart of thousands of shots has at most 100 columns, and loses no shot", () => {
  const shots = Array.from({ length: 9_950 }, (_, nth) => ({
    shot: { result: nth === 9_949 ? "hit" : "miss" },
    chance: 0.01,
    bestChance: 0.02,
  }));
  const columns = columnsOf(shots, shots.length);

  expect(columns).toHaveLength(100);
  expect(columns.at(-1)).toEqual({
    from: 9_900,
    to: 9_950,
    chance: expect.closeTo(0.01),
    bestChance: expect.closeTo(0.02),
    hasHit: true,
    luck: expect.closeTo(1 - 99.5),
  });
  expect(columnsOf(shots.slice(0, 300), shots.length)).toEqual(columns.slice(0, 3));
});
