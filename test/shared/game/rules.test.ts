import { expect, test } from "vitest";
import { resolveRules } from "../../../shared/game/resolve-rules.ts";
import { valueOf } from "../../support/simulation.ts";

const classic = {
  mode: "duel",
  size: 10,
  fleet: [5, 4, 3, 3, 2],
  touching: true,
  turnRule: "single",
  turnSeconds: null,
};
const seaBattle = { fleet: [4, 3, 3, 2, 2, 2, 1, 1, 1, 1], touching: false, turnRule: "streak" };

test.each([
  [undefined, {}],
  ["classic", {}],
  ["hunt", { mode: "hunt", fleet: "any" }],
  ["salvo", { turnRule: "salvo" }],
  ["sea-battle", seaBattle],
])("the preset %s has its documented rules", (preset, changes) => {
  expect(valueOf(resolveRules({ preset }))).toEqual({ ...classic, ...changes });
});

test("any rule of a preset can be overridden, and a fleet is put longest first", () => {
  const overrides = { size: 100, touching: false, turnRule: "streak", turnSeconds: 3600 };
  const rules = valueOf(resolveRules({ preset: "hunt", ...overrides, fleet: [1, 5, 2] }));

  expect(rules).toEqual({ mode: "hunt", ...overrides, fleet: [5, 2, 1] });
});

test.each([
  [{ preset: "constructor" }, "preset", "unknown-choice"],
  [{ mode: "melee" }, "mode", "unknown-choice"],
  [{ size: 4 }, "size", "bad-size"],
  [{ size: 101 }, "size", "bad-size"],
  [{ size: 9.5 }, "size", "bad-size"],
  [{ turnRule: "double" }, "turnRule", "unknown-choice"],
  [{ preset: "hunt", turnRule: "salvo" }, "turnRule", "salvo-needs-duel"],
  [{ turnSeconds: 0 }, "turnSeconds", "bad-turn-seconds"],
  [{ turnSeconds: 1_209_601 }, "turnSeconds", "bad-turn-seconds"],
  [{ fleet: "any" }, "fleet", "any-fleet-needs-hunt"],
  [{ fleet: [] }, "fleet", "bad-ship-count"],
  [{ fleet: [6] }, "fleet", "bad-length"],
  [{ fleet: [0] }, "fleet", "bad-length"],
  [{ size: 100, fleet: Array(501).fill(1) }, "fleet", "bad-ship-count"],
  [{ size: 5, fleet: [5, 5, 5, 5, 5, 1] }, "fleet", "fleet-too-large"],
  [{ size: 5, fleet: [5, 5, 5, 1], touching: false }, "fleet", "fleet-too-large"],
  // Their area fits, so only the search can tell.
  [{ size: 6, fleet: Array(9).fill(4) }, "fleet", "fleet-too-large"],
])("unplayable rules %# are refused at the field at fault", (request, field, cause) => {
  expect(resolveRules(request).error).toMatchObject({
    code: "bad-rules",
    details: { field: `rules.${field}`, cause },
  });
});
