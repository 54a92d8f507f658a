import fc from "fast-check";
import { expect, test } from "vitest";
import { LIMITS } from "../../../shared/core/limits.ts";
import { packShot, shotsBetween, unpackShot } from "../../../shared/room/packed-shot.ts";

const coordinate = fc.nat(LIMITS.maxSize - 1);
const anyShot = fc.record({
  ...{ seq: fc.integer({ min: 1, max: 2 ** 29 }), row: coordinate, col: coordinate },
  ...{ result: fc.constantFrom("miss", "hit", "sunk"), auto: fc.boolean() },
});

test("any shot on any board comes back as it was", () => {
  const survives = (shot) => void expect(unpackShot(packShot(shot))).toEqual(shot);
  fc.assert(fc.property(anyShot, survives), { seed: 1, numRuns: 2000 });
});

test.each([
  [1, 99, [5, 6, 9]],
  [6, 9, [6, 9]],
  [5, 5, [5]],
  [7, 8, []],
  [1, 4, []],
])("the shots from event %i to %i are %j", (first, last, seqs) => {
  const corner = { row: 99, col: 99, result: "sunk", auto: true };
  const shots = [5, 6, 9].map((seq) => packShot({ seq, ...corner }));
  expect(shotsBetween(shots, first, last).map(({ seq }) => seq)).toEqual(seqs);
});
