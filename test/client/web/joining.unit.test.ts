import { expect, test } from "vitest";
import { formOf, readForm, withPreset } from "../../../client/web/components/room-form.ts";
import { planEntry, secretsToTry } from "../../../client/web/pages/room/entry-plan.ts";
import { isRefreshDue } from "../../../client/web/state/refresh-schedule.ts";
import { PRESETS } from "../../../shared/game/rules.ts";
import { accept, refuse } from "../../../shared/core/result.ts";

test.each(Object.keys(PRESETS))("untouched options give the preset %s", (preset) => {
  expect(readForm(formOf(preset)).value.rules).toEqual(PRESETS[preset]);
});

test.each([
  ["size", ""],
  ["size", "1e1"],
  ["size", "101"],
  ["fleet", ""],
  ["fleet", "5 four"],
  ["fleet", "6"],
  ["fleet", "any"],
  ["turnSeconds", "0"],
  ["turnSeconds", "soon"],
])("a %s of '%s' is blamed on its field", (field, typed) => {
  const read = readForm({ ...formOf("classic"), [field]: typed });
  expect(read.error.details.field).toBe(`rules.${field}`);
});

test("another preset keeps the typed size, the clock and who may come", () => {
  const draft = { ...formOf("classic"), size: "7", turnSeconds: "15", watchable: false };
  expect(readForm(withPreset(draft, "salvo")).value).toMatchObject({
    watchable: false,
    rules: { size: 7, turnRule: "salvo", turnSeconds: 15 },
  });
});

test.each([
  ["classic", {}, "sea-battle", PRESETS["sea-battle"]],
  ["classic", { fleet: "3 2" }, "sea-battle", { fleet: [3, 2], touching: false }],
  ["classic", { touching: false }, "salvo", { touching: false, turnRule: "salvo" }],
  ["classic", { turnRule: "streak" }, "salvo", { turnRule: "salvo" }],
  ["classic", { turnRule: "salvo" }, "hunt", PRESETS.hunt],
  ["hunt", { fleet: "ANY" }, "classic", PRESETS.classic],
])("%s with %j, changed to %s", (from, typed, to, rules) => {
  expect(readForm(withPreset({ ...formOf(from), ...typed }, to)).value.rules).toMatchObject(rules);
});

const open = accept({ phase: "placing", seats: [{}, null] });
const full = accept({ phase: "firing", seats: [{}, {}] });
const calledOff = accept({ phase: "ended", seats: [{}, null] });
const alone = { game: { opponent: null, standing: "waiting" } };
const opposed = { game: { opponent: "Bo", standing: "waiting" } };

test.each([
  ["a guest at an open room", [], open, "free-seat"],
  ["a guest at a full, closed room", [], refuse("no-spectators"), "watch"],
  ["a guest at a full room", [], full, "watch"],
  ["a guest at a game that was called off", [], calledOff, "nothing"],
  ["a guest with no server", [], refuse("unavailable"), "nothing"],
  ["the host of an open room", [alone], open, "other-seat"],
  ["the host of a closed room that has filled", [alone], refuse("no-spectators"), "return"],
  ["a host whose guest has come since", [alone], full, "return"],
  ["a host who called the game off", [alone], calledOff, "return"],
  ["a player whose join was never answered", [{ game: null }], open, "return"],
  ["a player who is out of wrong codes", [opposed], refuse("rate-limited"), "return"],
  ["a player of both sides", [opposed, opposed], full, "either-seat"],
  ["a player of an expired room", [opposed], refuse("no-such-room"), "nothing"],
])("what is offered to %s", (_, held, seen, offer) => {
  expect(planEntry(held, seen).offer).toBe(offer);
});

test("only secrets that may have a seat in a room are tried there", () => {
  const known = [
    { room: "HERE", secret: "unanswered", game: null },
    { room: "BEFORE", secret: "before", game: { watchable: true } },
    { room: "CLOSED", secret: "closed", game: { watchable: false } },
  ];
  const tried = (seen, seats = known) => secretsToTry("HERE", seen, seats, "tab");
  expect(tried(accept({ previous: null }))).toEqual(["tab", "unanswered"]);
  expect(tried(accept({ previous: "BEFORE" }))).toEqual(["tab", "unanswered", "before"]);
  expect(tried(refuse("no-spectators"))).toEqual(["tab", "unanswered", "closed"]);
  const many = Array.from({ length: 100 }, (_, i) => ({ ...known[2], secret: `${i}` }));
  expect(tried(refuse("no-spectators"), many)).toHaveLength(12);
});

test.each([
  [{ standing: "won", wantsRematch: true }, 5000, false, true],
  [{ standing: "won" }, 5000, false, false],
  [{ standing: "won" }, 5000, true, true],
  [{ standing: "won" }, 3_600_000, true, false],
  [{ standing: "lost", mode: "hunt" }, 3_600_000, true, true],
  [{ standing: "waiting", watchable: true }, 5000, false, true],
  [{ standing: "waiting", watchable: false }, 5000, false, false],
])("a game %j, seen %i ms ago, on a fresh page (%s), is due: %s", (game, ageMs, isFresh, isDue) => {
  expect(isRefreshDue(game, ageMs, isFresh)).toBe(isDue);
});
