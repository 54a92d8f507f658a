import { expect, test } from "vitest";
import { formOf, readForm, withPreset } from "../../../client/web/pages/home/room-form.ts";
import { planEntry } from "../../../client/web/pages/room/entry-plan.ts";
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

test("another preset keeps the clock and who may come", () => {
  const draft = { ...formOf("classic"), size: "7", turnSeconds: "15", watchable: false };
  expect(readForm(withPreset(draft, "salvo")).value).toMatchObject({
    watchable: false,
    rules: { size: 10, turnRule: "salvo", turnSeconds: 15 },
  });
});

const open = accept({ phase: "placing", seats: [{}, null] });
const full = accept({ phase: "firing", seats: [{}, {}] });
const calledOff = accept({ phase: "ended", seats: [{}, null] });
const alone = { game: { opponent: null, standing: "waiting" } };
const opposed = { game: { opponent: "Bo", standing: "waiting" } };

test.each([
  ["a guest at an open room", [], open, "free-seat"],
  ["a guest at a closed room", [], refuse("no-spectators"), "free-seat"],
  ["a guest at a full room", [], full, "watch"],
  ["a guest at a game that was called off", [], calledOff, "nothing"],
  ["a guest with no server", [], refuse("unavailable"), "nothing"],
  ["the host of an open room", [alone], open, "other-seat"],
  ["the host of an open room that is closed to spectators", [alone], null, "other-seat"],
  ["a host whose guest has come since", [alone], full, "return"],
  ["a host who called the game off", [alone], calledOff, "return"],
  ["a player whose join was never answered", [{ game: null }], open, "return"],
  ["a player who is out of wrong codes", [opposed], refuse("rate-limited"), "return"],
  ["a player of both sides", [opposed, opposed], full, "either-seat"],
  ["a player of an expired room", [opposed], refuse("no-such-room"), "nothing"],
])("what is offered to %s", (_, held, seen, offer) => {
  expect(planEntry(held, seen).offer).toBe(offer);
});
