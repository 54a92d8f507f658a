import { describe, expect, test } from "vitest";
import { movesOf, paceOf, viewAt } from "../../../client/web/components/replay/timeline.ts";
import { checkFairness } from "../../../client/web/features/result/fairness-verdict.ts";
import { describeHunts, describeOutcome } from "../../../client/web/features/result/outcome.ts";
import {
  loadObservations,
  saveObservations,
} from "../../../client/web/features/result/observation-store.ts";
import { NOTHING_SEEN, observe } from "../../../client/web/features/result/observations.ts";
import { rematchNewsOf } from "../../../client/web/features/result/rematch-news.ts";
import { openRoundCache } from "../../../client/web/features/result/round-cache.ts";
import { matchOf } from "../../../shared/summary/match.ts";
import { decide } from "../../../shared/room/decide.ts";
import { verifyGame } from "../../../shared/room/proof.ts";
import { isShotEvent } from "../../../shared/protocol/events.ts";
import { foldEvent } from "../../../shared/room/fold.ts";
import { cell, fire, RESIGN, ship, shoot, SMALL_FLEET, startGame } from "../../shared/scenes.ts";
import { foldedView, simulate, valueOf, VARIANTS, VIEWERS } from "../../support/simulation.ts";

const OTHER_FLEET = [ship("D5", "E", 2), ship("A3", "E", 1)];

/** Every hunt here has the same room code, so that two can pass for one. */
function hunt(shots, { ships = SMALL_FLEET, ended = false } = {}) {
  const game = startGame({ mode: "hunt" }, ships);
  for (const name of shots) shoot(game, name);
  if (ended) game.send(1, RESIGN);
  return structuredClone(game.viewFor(1));
}

function viewsOf(game, viewer) {
  let view = foldedView(game, viewer, []);
  return game.eventsFor(viewer).map((event) => (view = foldEvent(view, event)));
}

const verdictAfter = (...views) => checkFairness(views.reduce(observe, NOTHING_SEEN), views.at(-1));

describe.each(Object.entries(VARIANTS))("%s", (_, rules) => {
  const game = simulate(rules, 3);

  test("an honest game is fair to everyone who saw it", () => {
    for (const viewer of VIEWERS) {
      const verdict = verdictAfter(...viewsOf(game, viewer));
      expect(verdict).toEqual({ status: "fair", missed: 0, withdrawn: 0 });
    }
  });

  test("the replay shows after each shot what a spectator saw then", () => {
    const shooting = ({ seats }) => seats.map(({ shots, sunk, stats }) => ({ shots, sunk, stats }));
    const live = viewsOf(game, null).filter((_, nth) => isShotEvent(game.eventsFor(null)[nth]));
    const end = game.viewFor(null);
    const moves = movesOf(end);
    expect(moves.map((_, nth) => shooting(viewAt(end, moves, nth + 1)))).toEqual(
      live.map(shooting),
    );
    expect(viewAt(end, moves, 0).seats.flatMap((seat) => seat.shots)).toEqual([]);
  });
});

test("a fleet that is swapped with its commitment passes the proof, but not the browser's observations", () => {
  const end = hunt(["C3"], { ships: OTHER_FLEET, ended: true });
  const contradiction = { kind: "commitment", owner: 0 };
  expect(verifyGame(end).status).toBe("fair");
  expect(verdictAfter(hunt(["C3"]), end)).toEqual({ status: "contradicted", contradiction });
  expect(verdictAfter(hunt(["C3", "C4", "C5"]), end).status).toBe("contradicted");
});

test("an answer that is put right later is still a contradiction", () => {
  const falseView = hunt(["A1"]);
  falseView.seats[1].shots[0].result = "miss";
  const contradiction = { kind: "answer", owner: 0, cell: cell("A1"), told: "miss" };
  const caught = { status: "contradicted", contradiction };
  expect(verdictAfter(falseView, hunt(["A1"]), hunt(["A1", "C3"], { ended: true }))).toEqual(
    caught,
  );
  expect(verdictAfter(falseView, hunt([]), hunt(["C3"], { ended: true }))).toEqual(caught);
});

test.each([
  ["lengths", (view) => (view.seats[0].lengths = [2, 2])],
  ["ships", (view) => (view.seats[0].ships = OTHER_FLEET)],
  ["sunk", (view) => (view.seats[1].sunk[0].length = 2)],
])("a change of %s is noticed", (kind, falsify) => {
  const falseView = hunt(["A3"]);
  falsify(falseView);
  expect(verdictAfter(falseView, hunt(["A3"], { ended: true })).contradiction.kind).toBe(kind);
});

test("a failover that takes back shots is no contradiction, whether or not the rollback is seen", () => {
  const [before, end] = [hunt(["A1", "B1"]), hunt(["B1", "A1", "C3"], { ended: true })];
  const fair = { status: "fair", missed: 0, withdrawn: 2 };
  expect(verdictAfter(hunt([]), before, hunt([]), end)).toEqual(fair);
  expect(verdictAfter(hunt([]), before, end)).toEqual(fair);
});

test("a rollback past a commitment is no contradiction, but the verdict says so", () => {
  const unplaced = viewsOf(startGame({ mode: "hunt" }), 1)[1];
  const ships = OTHER_FLEET;
  const later = [hunt([], { ships }), hunt(["A1"], { ships, ended: true })];
  expect(verdictAfter(hunt(["A1"]), unplaced, ...later)).toEqual({ status: "restarted" });
});

test("a latecomer's verdict claims only what was seen", () => {
  const end = hunt(["A1", "C3", "C4"], { ended: true });
  expect(verdictAfter(hunt(["A1", "C3"]), end)).toMatchObject({ status: "fair", missed: 2 });
  expect(verdictAfter(end, end)).toEqual({ status: "consistent" });
});

test.each([
  ["sunk", 1, 1, "won", "You won", "You sank the fleet in 3 shots."],
  ["sunk", 1, 0, "scored", "Bo won", "Bo sank the fleet in 3 shots."],
  ["resigned", 0, 1, "lost", "Ann won", "You resigned."],
  ["timeout", 0, null, "decided", "Ann won", "Bo ran out of time."],
  ["abandoned", 0, 0, "won", "You won", "Bo left, and the game was claimed."],
  ["a later reason", 0, 0, "won", "You won", "The game is over."],
])(
  "the result of %s, won by seat %i, for viewer %s",
  (reason, winner, you, mood, title, detail) => {
    const view = { ...hunt(["A1", "B1", "A3"]), reason, winner, you };
    expect(describeOutcome(view, { round: 1 })).toMatchObject({ mood, title, detail });
  },
);

test("a name cannot reverse the result's words", () => {
  const view = hunt([], { ended: true });
  view.seats[0].name = "\u202eדן";
  expect(describeOutcome(view, { round: 1 }).title).toBe("\u2068דן\u2069 won");
});

describe("after two hunts", () => {
  const [short, long] = [hunt(["A1", "B1", "A3"]), hunt(["E5", "E4", "A1", "B1", "A3"])];
  const hunterResigned = hunt(["A1"], { ended: true });
  const hiderResigned = { ...hunterResigned, winner: 1 };

  // Bo, the viewer, hid first and hunted second.
  test.each([
    [long, short, "You won", "You took the two rounds by 2 shots."],
    [short, long, "Ann won", "Ann took the two rounds by 2 shots."],
    [short, short, "A draw", "The two rounds are level."],
    [long, hunterResigned, "Ann won", "You resigned. You forfeited a round"],
    [short, hiderResigned, "You won", "Ann resigned. Ann forfeited a round"],
    [hiderResigned, short, "Ann won", "You forfeited a round"],
    [hunterResigned, hunterResigned, "No winner", "Each player forfeited a round."],
  ])("the headline is the match's: case %#", (first, second, title, detail) => {
    const text = describeOutcome(second, { round: 2, first });
    expect(text).toMatchObject({ title, detail: expect.stringContaining(detail) });
  });

  test("unnamed players have one label each", () => {
    const unnamed = (view) => ({
      ...view,
      you: null,
      seats: view.seats.map((seat) => ({ ...seat, name: null })),
    });
    const [first, second] = [short, long].map(unnamed);
    expect(describeHunts(matchOf(first, second), second)).toEqual([
      "Player 1: 3 shots",
      "Player 2: 5 shots",
    ]);
    expect(describeOutcome(second, { round: 2, first }).title).toBe("Player 1 won");
  });

  test("no winner is named until the round is known", () => {
    for (const round of [null, { round: null, cause: "expired" }]) {
      expect(describeOutcome(hiderResigned, round).title).toBe("The hunt is over");
    }
  });
});

test("a hunt with Show ships is no win", () => {
  const view = hunt(["A1", "B1", "A3"]);
  view.seats[1].peeked = true;
  const text = describeOutcome(view, { round: 1 });
  expect(text).toMatchObject({ mood: "scored", title: "The hunt is over" });
});

test("an unseating, a claim and a withdrawn offer leave the verdict and the replay true", () => {
  const game = startGame({ mode: "hunt" });
  const decideFor = (player, command) =>
    game.append(valueOf(decide(game.room, player, command, game.random)));
  valueOf(game.send(0, { type: "unseat" }));
  decideFor("next", { type: "join", name: "Cy" });
  for (const name of ["E5", "A3"]) decideFor("next", fire(name));
  game.append([{ type: "ended", winner: null, reason: "abandoned", isClaimed: true }]);
  valueOf(game.send(0, { type: "rematch", next: null }));
  valueOf(game.send(0, { type: "withdraw-rematch" }));

  for (const viewer of [0, null]) {
    const views = viewsOf(game, viewer);
    expect(verdictAfter(...views)).toEqual({ status: "fair", missed: 0, withdrawn: 0 });
    const end = views.at(-1);
    const statsAt = (position) => viewAt(end, movesOf(end), position).seats[1].stats;
    expect([0, 1, 2].map(statsAt)).toMatchObject([
      { fired: 0 },
      { misses: 1, sunk: 0 },
      { sunk: 1 },
    ]);
  }
});

test("two players with one name are told apart", () => {
  const view = { ...hunt([], { ended: true }), you: null };
  view.seats[1].name = "ann";
  const text = describeOutcome(view, { round: 1 });
  expect(text).toMatchObject({ title: "Ann (1) won", detail: "ann (2) resigned." });
});

test.each([
  ["aborted", "resigned", "Game called off", /^A player called it off before firing/],
  ["aborted", "timeout", "Game called off", /^The clock ran out/],
  ["aborted", "abandoned", "Game called off", /^A player left before firing/],
  ["aborted", "failover", "Game called off", /^A server failure(?!.*before firing)/],
  ["aborted", undefined, "Game called off", /^It ended with no winner.$/],
  ["abandoned", null, "No winner", /^A player left, and the other ended the game/],
])("a game that was %s with the cause %s says why", (reason, abortCause, title, detail) => {
  const view = { ...hunt(["A1"], { ended: true }), winner: null, reason, abortCause };
  expect(describeOutcome(view)).toMatchObject({ title, detail: expect.stringMatching(detail) });
});

test("an offer of a rematch says when its asker has gone", () => {
  const view = hunt([], { ended: true });
  const newsWhile = (online) => {
    Object.assign(view.seats[0], { wantsRematch: true, online });
    return rematchNewsOf(view);
  };
  expect(newsWhile(true)).toBe("Ann wants a rematch.");
  expect(newsWhile(false)).toBe("Ann asked for a rematch, but has gone offline.");
});

test("the rounds of the latest 50 hunts are kept", () => {
  let stored = { rounds: { DAMAGED: 7 } };
  const cache = openRoundCache({ read: () => stored, write: (_, fields) => (stored = fields) });
  expect(cache.get("DAMAGED")).toBeUndefined();
  for (let room = 0; room <= 50; room++) cache.set(`R${room}`, 2);
  expect([cache.get("R0"), cache.get("R1"), cache.get("R50")]).toEqual([undefined, 2, 2]);
});

test("the latest 30 rooms are kept, and bad storage counts as nothing seen", () => {
  const items = new Map();
  const open = () => ({
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  });
  const blocked = () => {
    throw new Error("Storage is blocked.");
  };
  const observations = observe(NOTHING_SEEN, hunt(["A3"]));
  for (let room = 0; room <= 30; room++) saveObservations(open, `R${room}`, observations);
  expect([loadObservations(open, "R0"), loadObservations(open, "R1")]).toEqual([
    NOTHING_SEEN,
    observations,
  ]);
  expect(JSON.parse(items.get("battleship.witnessed.R1"))).toEqual({
    version: 1,
    witness: observations,
  });
  for (const text of ["{", "7", '{"version":1,"witness":{"seq":1,"fleets":[{}]}}']) {
    items.set("battleship.witnessed.R1", text);
    expect(loadObservations(open, "R1")).toBe(NOTHING_SEEN);
  }
  saveObservations(blocked, "R2", observations);
  expect(loadObservations(blocked, "R2")).toBe(NOTHING_SEEN);
});

test.each([1, 60, 500, 901, 20_000])("a game of %i shots plays back within 90 s", (shots) => {
  const { stepMs, stride } = paceOf(shots);
  expect(Math.ceil(shots / stride) * stepMs).toBeLessThanOrEqual(90_000);
});
