/** Which hint a first game shows, who gets any, and the positions on the page of rules. */
import { expect, test } from "vitest";
import { chooseHint } from "../../../client/web/features/hints/choose-hint.ts";
import { isFirstGame } from "../../../client/web/features/hints/newcomer.ts";
import { GAMES, pictureOf, STEPS } from "../../../client/web/pages/rules/examples.ts";
import { openRecords } from "../../../client/web/state/storage.ts";
import { findFleetFault } from "../../../shared/game/fleet.ts";
import { PRESETS } from "../../../shared/game/rules.ts";

/** Each of `turns` is the results of one turn's shots, such as "miss hit". */
function hintAfter(preset, turns: string[], fields = {}) {
  const shots = turns.flatMap((results, turn) =>
    results.split(" ").map((result, at) => ({ result, seq: 100 * turn + at })),
  );
  const seats = [{ shots: [] }, { shots }];
  return chooseHint({ rules: PRESETS[preset], phase: "firing", you: 1, turn: 1, seats, ...fields });
}

test.each([
  ["classic", [], "aim"],
  ["classic", ["miss"], "miss"],
  ["classic", ["miss", "miss"], null],
  ["classic", ["miss", "hit"], "hit"],
  ["classic", ["hit", "hit"], null],
  ["classic", ["hit", "sunk"], "sunk"],
  ["classic", ["hit", "sunk", "miss"], "miss"],
  ["salvo", [], "aimSalvo"],
  ["salvo", ["miss hit miss"], "hitInSalvo"],
  ["salvo", ["miss hit", "hit miss"], null],
  ["sea-battle", ["hit"], "hitAgain"],
  ["sea-battle", ["sunk"], "sunkApart"],
  ["hunt", ["hit"], "hit"],
])("in %s, after %j, the hint is %s", (preset, turns, hint) => {
  expect(hintAfter(preset, turns)).toBe(hint);
});

test("a hint fits the viewer's part in the game", () => {
  expect(hintAfter("classic", [], { phase: "placing" })).toBe("place");
  expect(hintAfter("sea-battle", [], { phase: "placing" })).toBe("placeApart");
  expect(hintAfter("hunt", [], { phase: "placing" })).toBeNull();
  expect(hintAfter("hunt", ["miss"], { you: 0 })).toBe("hunted");
  expect(hintAfter("classic", [], { turn: 0 })).toBeNull();
  expect(hintAfter("classic", ["miss"], { you: null })).toBeNull();
});

function isFirst({ stored = {}, standing = "called-off", isAccount = false }) {
  const records = openRecords(() => null);
  for (const [name, fields] of Object.entries(stored)) records.write(name, fields);
  const seats = [
    { room: "THIS", game: { standing: "your-turn" } },
    { room: "OTHER", game: { standing } },
  ];
  return isFirstGame("THIS", { records, seats, isAccount });
}

test("only a browser's first game that comes to firing has hints", () => {
  expect(isFirst({})).toBe(true);
  expect(isFirst({ standing: "won" })).toBe(false);
  expect(isFirst({ standing: "their-turn" })).toBe(false);
  expect(isFirst({ stored: { hints: { firstRoom: "THIS" } }, standing: "won" })).toBe(true);
  expect(isFirst({ stored: { hints: { firstRoom: "OTHER" } } })).toBe(false);
  expect(isFirst({ stored: { hints: { isDone: true } } })).toBe(false);
  expect(isFirst({ stored: { "witnessed.OTHER": {} }, isAccount: true })).toBe(false);
  expect(isFirst({ stored: { "witnessed.THIS": {} }, isAccount: true })).toBe(true);
});

test.each(Object.entries({ ...STEPS, ...GAMES }))("the %s picture has a legal fleet", (_, each) => {
  expect(findFleetFault(each.ships, each.rules)).toBeNull();
});

test("the pictures show what their descriptions say", () => {
  const count = (example, mark) =>
    [...pictureOf(example).marks.values()].filter((each) => each === mark).length;
  const looks = (example) => pictureOf(example).ships.map(({ look }) => look);
  expect([count(STEPS.fire, "miss"), count(STEPS.fire, "hit")]).toEqual([3, 1]);
  expect(looks(STEPS.sink)).toEqual(["sunk", "sunk", "sunk"]);
  expect(count(GAMES.classic, "hit")).toBe(1);
  expect(count(GAMES.salvo, "aimed")).toBe(PRESETS.salvo.fleet.length);
  expect(count(GAMES["sea-battle"], "water")).toBe(12);
  expect([looks(GAMES.hunt), count(GAMES.hunt, "hit")]).toEqual([["sunk"], 1]);
});
