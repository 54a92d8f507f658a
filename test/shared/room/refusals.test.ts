import { expect, test } from "vitest";
import { decide } from "../../../shared/room/decide.ts";
import { openGame, PLAYERS } from "../../support/simulation.ts";
import { cell, fire, JOIN, place, RESIGN, ship, shoot, SMALL_FLEET } from "../scenes.ts";
import { SMALL_RULES, startGame } from "../scenes.ts";

function after(game, seat, command) {
  expect(game.send(seat, command).ok).toBe(true);
  return game;
}

const SCENES = {
  empty: () => openGame(SMALL_RULES),
  placed: () => after(SCENES.empty(), 0, place(SMALL_FLEET)),
  aborted: () => after(SCENES.empty(), 0, RESIGN),
  "unplaced hunt": () => after(openGame({ preset: "hunt" }), 1, JOIN),
  duel: () => startGame(),
  hunt: () => after(startGame({ mode: "hunt" }), 1, fire("C4")),
  salvo: () => startGame({ turnRule: "salvo" }),
  ended: () => after(startGame(), 0, RESIGN),
};
const [ann, bo] = PLAYERS;
const at = (row, col) => ({ type: "fire", cells: [{ row, col }] });
const overlapping = place([ship("A1", "E", 2), ship("B1", "E", 1)]);

test.each([
  ["a third player", "duel", "stranger", JOIN, "room-full", /Both seats/],
  ["joining too late", "aborted", bo, JOIN, "wrong-phase", /called off/],
  ["a stranger's fleet", "empty", "stranger", place(SMALL_FLEET), "not-seated", /no seat/],
  ["a stranger's shot", "duel", "stranger", fire("A1"), "not-seated", /no seat/],
  ["a stranger's resignation", "duel", "stranger", RESIGN, "not-seated", /no seat/],
  ["a second fleet", "placed", ann, place(SMALL_FLEET), "wrong-phase", /already placed/],
  ["a fleet in play", "duel", ann, place(SMALL_FLEET), "wrong-phase", /placing is over/],
  ["a hunter's fleet", "unplaced hunt", bo, place(SMALL_FLEET), "not-allowed", /hunter/],
  ["an overlapping fleet", "empty", ann, overlapping, "bad-fleet", /overlap at B1/],
  ["an early shot", "placed", ann, fire("A1"), "wrong-phase", /not begun/],
  ["a late shot", "ended", ann, fire("A1"), "wrong-phase", /over/],
  ["a late resignation", "ended", bo, RESIGN, "wrong-phase", /over/],
  ["a shot out of turn", "duel", bo, fire("A1"), "not-your-turn", /not your turn/],
  ["a hider's shot", "hunt", ann, fire("A1"), "not-your-turn", /not your turn/],
  ["a shot past the edge", "duel", ann, at(0, 5), "off-board", /5 by 5/],
  ["a shot before the edge", "duel", ann, at(-1, 0), "off-board", /5 by 5/],
  ["a shot between cells", "duel", ann, at(0.5, 0), "off-board", /5 by 5/],
  ["a repeated shot", "hunt", bo, fire("C4"), "already-fired", /C4/],
  ["no cell", "duel", ann, fire(), "bad-request", /one cell/],
  ["two cells", "duel", ann, fire("A1", "B1"), "bad-request", /one cell/],
  ["a short salvo", "salvo", ann, fire("A1"), "bad-request", /2 different/],
  ["a salvo with twins", "salvo", ann, fire("A1", "A1"), "bad-request", /2 different/],
  ["a padded salvo", "salvo", ann, fire("A1", "B1", "B1"), "bad-request", /2 different/],
  ["a salvo half off the board", "salvo", ann, fire("A1", "F1"), "off-board", /5 by 5/],
])("%s is refused and changes nothing", (_name, scene, player, command, code, message) => {
  const { room, random } = SCENES[scene]();
  const before = structuredClone(room);

  expect(decide(room, player, command, random)).toMatchObject({
    ok: false,
    error: { code, message: expect.stringMatching(message) },
  });
  expect(room).toEqual(before);
});

test.each([
  ["aborted", bo, JOIN, { cause: "aborted" }],
  ["placed", ann, place(SMALL_FLEET), { cause: "already-placed" }],
  ["duel", ann, place(SMALL_FLEET), { cause: "placing-over" }],
  ["unplaced hunt", bo, place(SMALL_FLEET), { cause: "hunter-places-nothing" }],
  ["placed", ann, fire("A1"), { cause: "not-begun" }],
  ["ended", ann, fire("A1"), { cause: "ended" }],
  ["duel", ann, { type: "rematch", next: null }, { cause: "not-ended" }],
  ["aborted", ann, { type: "rematch", next: null }, { cause: "no-opponent" }],
  ["duel", ann, { type: "peek" }, { cause: "cannot-peek" }],
  ["salvo", ann, fire("A1"), { cause: "wrong-shot-count", field: "cells", limit: 2 }],
])("refusal %# can be worded from its details alone", (scene, player, command, details) => {
  const { room, random } = SCENES[scene]();
  expect(decide(room, player, command, random).error.details).toEqual(details);
});

test("a refused shot names its cell for programs", () => {
  expect(SCENES.hunt().send(1, fire("C4")).error.details).toEqual({ cell: cell("C4"), size: 5 });
});

test("a shot aimed after a given event is refused once another shot has followed", () => {
  const game = startGame({ mode: "hunt" });
  const stale = game.room.seq;
  shoot(game, "E5");
  const current = game.room.seq;
  game.append([{ type: "chat", seat: 0, text: "Cold" }]);

  expect(game.send(1, { ...fire("A1"), after: stale }).error.code).toBe("not-your-turn");
  expect(game.send(1, { ...fire("A1"), after: current }).ok).toBe(true);
});
