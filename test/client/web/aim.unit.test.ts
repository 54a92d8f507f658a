import { expect, test } from "vitest";
import { choose, readAim, writeAim } from "../../../client/web/features/playing/aim.ts";
import { PRESETS } from "../../../shared/game/rules.ts";

const A1 = { row: 0, col: 0 };
const B1 = { row: 0, col: 1 };

test("a salvo may be filled with water only when too few other cells are left", () => {
  const marks = new Map(Array.from({ length: 23 }, (_, index) => [index, "water"]));
  const rules = { ...PRESETS.salvo, size: 5, touching: false };
  const chooseWith = (shotsDue) =>
    choose({ view: { rules, shotsDue }, marks, aimed: [] }, A1, "mouse");

  expect(chooseWith(2)).toEqual({ obstacle: "water" });
  expect(chooseWith(3)).toEqual({ aimed: [A1], fire: false });
});

test("a kept aim belongs to its turn, and a damaged one gives only cells of the board", () => {
  const kept = writeAim(4, [B1, A1], 10);

  expect(readAim(kept, 4, 10)).toEqual([B1, A1]);
  expect(readAim(kept, 5, 10)).toEqual([]);
  expect(readAim("4,1,1,100,-1,0.5,x", 4, 10)).toEqual([B1]);
  expect(readAim("", 0, 10)).toEqual([]);
});
