import { expect, test } from "vitest";
import { commitmentOf } from "../../../shared/game/commitment.ts";
import { verifyGame } from "../../../shared/room/proof.ts";
import { foldedView, openGame } from "../../support/simulation.ts";
import { RESIGN, ship, shoot, startGame } from "../scenes.ts";

/** Seat 1 misses, hits and sinks one of seat 0's two ships, and then seat 0 resigns. */
function honestView(mode) {
  const game = startGame({ mode });
  for (const at of ["E5", "A1", "B1"]) {
    if (mode === "duel") shoot(game, at);
    shoot(game, at);
  }
  game.send(0, RESIGN);
  return structuredClone(foldedView(game, null));
}

function commitTo(ships, { room, seats: [hider] }) {
  hider.ships = ships;
  hider.commitment = commitmentOf(room, 0, hider);
}

const LIES = [
  ["a fleet kept back", "not-revealed", /not revealed/, (_, hider) => (hider.ships = null)],
  ["a salt kept back", "not-revealed", /not revealed/, (_, hider) => (hider.salt = null)],
  [
    "a ship that moved",
    "wrong-commitment",
    /committed/,
    (_, hider) => (hider.ships[1] = ship("C3", "E", 1)),
  ],
  ["another salt", "wrong-commitment", /committed/, (_, hider) => (hider.salt = "0".repeat(32))],
  [
    "another room's commitment",
    "wrong-commitment",
    /committed/,
    (view) => (view.room = "ABCD2345"),
  ],
  [
    "an overlap",
    "illegal-fleet",
    /overlap/,
    (view) => commitTo([ship("A1", "E", 2), ship("A1", "E", 1)], view),
  ],
  ["a missing ship", "illegal-fleet", /not legal/, (view) => commitTo([ship("A1", "E", 2)], view)],
  ["false lengths", "wrong-lengths", /announced lengths/, (_, hider) => (hider.lengths = [2, 2])],
  [
    "a miss called a hit",
    "wrong-answer",
    /E5 .* "hit"/,
    (_, __, { shots }) => (shots[0].result = "hit"),
  ],
  [
    "a hit called a miss",
    "wrong-answer",
    /A1 .* "miss"/,
    (_, __, { shots }) => (shots[1].result = "miss"),
  ],
  [
    "a sinking called a hit",
    "wrong-answer",
    /B1 .* "hit"/,
    (_, __, { shots }) => (shots[2].result = "hit"),
  ],
  [
    "a doubled shot",
    "illegal-shot",
    /E5 was not legal/,
    (_, __, { shots }) => shots.push(shots[0]),
  ],
  [
    "a shot off the board",
    "illegal-shot",
    /was not legal/,
    (_, __, { shots }) => (shots[0].row = 5),
  ],
  [
    "the wrong sunk ship",
    "wrong-sunk-ship",
    /not the one that lay/,
    (_, __, { sunk }) => (sunk[0].direction = "S"),
  ],
  [
    "a sunk ship that no shot sank",
    "extra-sunk-ship",
    /no shot sank/,
    (_, __, { shots }) => shots.pop(),
  ],
  [
    "a win with a ship afloat",
    "wrong-result",
    /result does not agree/,
    (view) => (view.reason = "sunk"),
  ],
];

test.each(["hunt", "duel"])("an honest %s is fair", (mode) => {
  expect(verifyGame(honestView(mode))).toEqual({ status: "fair" });
});

test.each(LIES)("%s is caught", (_name, cause, problem, lie) => {
  for (const mode of ["hunt", "duel"]) {
    const view = honestView(mode);
    lie(view, ...view.seats);

    expect(verifyGame(view)).toMatchObject({
      status: "unfair",
      seat: 0,
      cause,
      problem: expect.stringMatching(problem),
    });
  }
});

test("the verdict on a lie about seat 1's fleet names seat 1", () => {
  const view = honestView("duel");
  view.seats[0].shots[1].result = "miss";

  expect(verifyGame(view)).toMatchObject({ status: "unfair", seat: 1 });
});

test.each([
  ["hunt", 0],
  ["hunt", null],
  ["duel", 0],
  ["duel", null],
])("a %s with ships afloat cannot end by sinking with the winner %s", (mode, winner) => {
  expect(verifyGame({ ...honestView(mode), reason: "sunk", winner }).status).toBe("unfair");
});

test("a win by sinking cannot be taken away", () => {
  const game = startGame({ mode: "hunt" });
  for (const at of ["A1", "B1", "A3"]) shoot(game, at);

  expect(verifyGame({ ...game.viewFor(1), winner: 0, reason: "timeout" }).status).toBe("unfair");
});

test("a game in play, or an aborted one, has nothing to check", () => {
  const aborted = openGame();
  aborted.send(0, RESIGN);

  expect(verifyGame(startGame().viewFor(0))).toEqual({ status: "unrevealed" });
  expect(verifyGame(aborted.viewFor(0))).toEqual({ status: "unrevealed" });
});
