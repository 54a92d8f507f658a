import { expect, test } from "vitest";
import { readAddress } from "../../../client/terminal/online/address.ts";
import { describeChanges } from "../../../client/terminal/online/changes.ts";
import { missedTurnLines } from "../../../client/terminal/online/clock.ts";
import { changeReport } from "../../../client/terminal/online/report.ts";
import { resultLines } from "../../../client/terminal/online/results.ts";
import { describeOutcome, nameOf } from "../../../client/terminal/online/wording.ts";
import { PRESETS } from "../../../shared/game/rules.ts";
import { foldEvent, foldPresence } from "../../../shared/room/fold.ts";

const fold = (view, events) =>
  events.reduce((each, event) => foldEvent(each, { ...event, seq: each.seq + 1 }), view);

function newGame(preset, { you = 0, names = ["Ann", "Bo"] } = {}) {
  const room = { rules: PRESETS[preset], phase: "firing", you, seq: 0, next: null, turn: null };
  const joined = names.map((name, seat) => ({ type: "joined", seat, name, bot: null }));
  return fold({ ...room, spectators: 0, chat: [], seats: [null, null] }, joined);
}

/** A turn of `count` shots along a row, of which the first hits. */
function turnOf(seat, row, count, auto = false) {
  return Array.from({ length: count }, (_, col) => {
    const turn = col === count - 1 ? 1 - seat : null;
    const type = col === 0 ? "hit" : "miss";
    return { type, seat, row, col, auto, turn, shotsDue: count, deadline: null };
  });
}

/** The rows of a terminal 24 high, above its prompt, after the opponent has answered. */
function screenAfterAnswer(preset, count, width, isScript = false) {
  const before = fold(
    newGame(preset),
    [0, 1, 0].flatMap((seat, n) => turnOf(seat, n, count)),
  );
  const room = { view: fold(before, turnOf(1, 3, count)) };
  const context = { room, isScript, draft: [], aimed: [], width: () => width, height: () => 24 };
  const lines = changeReport(context, before, null);
  return lines
    .flatMap((line) => line.match(new RegExp(`.{1,${Math.min(width, 999)}}`, "g")))
    .slice(-23);
}

test.each([
  ["classic", 1, 80],
  ["classic", 1, 40],
  ["salvo", 5, 80],
  ["salvo", 5, 40],
])(
  "%s with %i shots, at %i by 24: both boards and both latest turns are in view",
  (preset, count, width) => {
    const screen = screenAfterAnswer(preset, count, width);
    expect(screen).toContainEqual(expect.stringMatching(/^Your fleet +Bo's fleet$/));
    expect(screen.join("\n")).toMatch(/You: A3 hit[^]*Bo: A4 hit[^]*Your turn/);
    const rows = screen.filter((line) => /^\d/.test(line));
    expect(rows).toHaveLength(10);
    expect(rows.map((row) => row.match(/[@*]/g)?.length ?? 0).slice(0, 5)).toEqual([
      0,
      0,
      count,
      count,
      0,
    ]);
  },
);

test("a program that reads the boards gets them without the marks of the latest shots", () => {
  expect(screenAfterAnswer("salvo", 5, Infinity, true).join("")).not.toMatch(/[@*]/);
});

test("missed turns are counted, with a warning before the one that loses", () => {
  const once = fold(newGame("classic"), turnOf(0, 0, 1, true));
  expect(missedTurnLines(once)).toEqual(["You missed 1 turn."]);
  const twice = fold(once, turnOf(0, 1, 1, true));
  expect(missedTurnLines(twice)).toEqual(["You missed 2 turns. One more loses."]);
});

function endedHunt(shots, you) {
  const fired = Array.from({ length: shots }, (_, row) => turnOf(1, row, 1)).flat();
  const ended = { type: "ended", winner: 1, reason: "sunk", fleets: [null, null] };
  return fold(newGame("hunt", { you, names: [null, null] }), [...fired, ended]);
}

test.each([
  [9, "Player 1 wins the match by 4 shots!"],
  [5, "The match is a draw."],
  [4, "You win the match by 1 shot!"],
])("answering a hunt of 5 shots with one of %i reads: %s", (shots, result) => {
  const round = { round: 2, first: endedHunt(5, 0) };
  expect(resultLines(endedHunt(shots, 1), { round, isScript: false })).toEqual([
    "Hunt 1: Player 1 sank the fleet in 5 shots.",
    `Hunt 2: You sank the fleet in ${shots} shots.`,
    result,
  ]);
});

test("a first hunt is a score, and no defeat for its hider", () => {
  expect(resultLines(endedHunt(5, 0), { round: { round: 1 }, isScript: false })).toEqual([
    "Player 2 sank the fleet in 5 shots.",
    "That was hunt 1 of 2. After a rematch, the fewer shots win.",
  ]);
});

test.each([
  ["timeout", "The game was called off. The time for placing ships ran out."],
  [undefined, "The game was called off."],
])("a game that was aborted with the cause %s reads: %s", (abortCause, text) => {
  const view = { ...newGame("classic"), winner: null, reason: "aborted", abortCause };
  expect(describeOutcome(view)).toBe(text);
});

test("two players with one name are told apart", () => {
  const view = newGame("classic", { names: ["Sam", "Sam"] });
  expect([nameOf(view, 0), nameOf(view, 1)]).toEqual(["Sam (player 1)", "Sam (player 2)"]);
});

test("a player is told when the asker of a rematch goes", () => {
  const asked = fold(newGame("classic"), [{ type: "rematch", seat: 1, next: null }]);
  const [here, gone] = [true, false].map((isOnline) =>
    foldPresence(asked, { online: [true, isOnline], spectators: 0 }),
  );
  expect(describeChanges(here, gone).at(-1)).toMatch(/^Bo asked for a rematch, but has left\./);
});

test.each([
  "http://localhost:3000/r/K7M2QX9P.",
  "Play me: http://localhost:3000/r/K7M2QX9P, now!",
  "K7M2QX9P.",
])("%s is an invitation", (typed) => {
  const [origin, code] = ["http://localhost:3000", "K7M2QX9P"];
  expect(readAddress(typed)).toEqual({ origin, code, isForSpectators: false, secret: null });
});
