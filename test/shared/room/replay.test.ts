import { describe, expect, test } from "vitest";
import { verifyGame } from "../../../shared/room/proof.ts";
import { decide } from "../../../shared/room/decide.ts";
import { evolve } from "../../../shared/room/evolve.ts";
import { foldEvent, foldPresence } from "../../../shared/room/fold.ts";
import { emptyRoom } from "../../../shared/room/state.ts";
import { foldedView, freshView, PLAYERS, simulate } from "../../support/simulation.ts";
import { VARIANTS, VIEWERS } from "../../support/simulation.ts";
import { fire, RESIGN, seeds, shoot, startGame } from "../scenes.ts";

const overTheWire = (value) => JSON.parse(JSON.stringify(value));

describe.each(Object.entries(VARIANTS))("%s", (_name, rules) => {
  const games = seeds(6).map((seed) => simulate(rules, seed, { interruptions: seed > 0 }));

  // True of each single step, and so of any run of events from any point.
  test.each(VIEWERS)("for viewer %s, a view with the next event folded in is fresh", (viewer) => {
    for (const game of games) {
      const room = emptyRoom(game.room.code, game.opening);
      const events = overTheWire(game.eventsFor(viewer));
      for (const { at, facts } of game.entries) {
        for (const fact of facts) {
          const before = freshView(room, viewer);
          const copy = JSON.stringify(before);
          evolve(room, fact, at);
          const folded = foldEvent(before, events.shift());

          expect(JSON.stringify(folded)).toBe(JSON.stringify(freshView(room, viewer)));
          expect(JSON.stringify(before)).toBe(copy);
        }
      }
      expect(foldedView(game, viewer)).toEqual(game.viewFor(viewer));
    }
  });

  test("a replayed log equals the live state", () => {
    for (const game of games) {
      const room = emptyRoom(game.room.code, overTheWire(game.opening));
      for (const { at, facts } of overTheWire(game.entries)) {
        for (const fact of facts) evolve(room, fact, at);
      }
      expect(room).toEqual(game.room);
    }
  });

  test("every viewer gets the same numbered events, and finds the game fair", () => {
    for (const game of games) {
      const types = game.entries.flatMap(({ facts }) => facts.map(({ type }) => type));
      const status = game.room.reason === "aborted" ? "unrevealed" : "fair";
      for (const viewer of VIEWERS) {
        const seen = game.eventsFor(viewer).map(({ seq, type }) => [seq, type]);
        expect(seen).toEqual(types.map((type, index) => [index + 1, type]));
        expect(verifyGame(foldedView(game, viewer))).toEqual({ status });
      }
    }
  });
});

test("a seed names one game, and games with interruptions end for every reason", () => {
  const play = (seed) => simulate(VARIANTS["timed duel"], seed, { interruptions: true });
  const reasons = new Set(seeds(100).map((seed) => play(seed).room.reason));

  expect(play(7).entries).toEqual(play(7).entries);
  expect(reasons).toEqual(new Set(["sunk", "resigned", "timeout", "aborted"]));
});

test("chat, a peek and a rematch fold like any other event", () => {
  const game = startGame({ mode: "hunt" });
  game.append([{ type: "chat", seat: 0, text: "Good luck" }]);
  game.append([{ type: "peeked", seat: 1 }]);
  game.send(1, RESIGN);
  game.append([{ type: "rematch", seat: 1, next: null }]);
  game.append([{ type: "rematch", seat: 0, next: "ABCD2345" }]);

  for (const viewer of VIEWERS) expect(foldedView(game, viewer)).toEqual(game.viewFor(viewer));
  expect(game.viewFor(null)).toMatchObject({
    chat: [{ seat: 0, text: "Good luck" }],
    next: "ABCD2345",
    seats: [{ peeked: false }, { peeked: true, wantsRematch: true }],
  });
});

test("an event from a later server only advances the view's seq", () => {
  const view = startGame().viewFor(0);
  const event = { type: "mine-laid", room: view.room, seq: view.seq + 1, at: 0 };

  expect(foldEvent(view, event)).toEqual({ ...view, seq: view.seq + 1 });
});

test("presence folds into the seats", () => {
  const view = foldPresence(startGame().viewFor(0), { online: [false, true], spectators: 3 });

  expect(view).toMatchObject({ spectators: 3, seats: [{ online: false }, { online: true }] });
});

test("deciding changes nothing until the facts are applied", () => {
  const { room, random } = startGame({ turnRule: "salvo" });
  const before = structuredClone(room);

  expect(decide(room, PLAYERS[0], fire("A1", "B1"), random).ok).toBe(true);
  expect(room).toEqual(before);
});

test.each([
  ["a wrong answer", { type: "miss", row: 0, col: 1 }],
  ["a repeated shot", { type: "hit", row: 0, col: 0 }],
  ["a shot off the board", { type: "miss", row: 0, col: 7 }],
])("a log with %s is found to be damaged", (_name, shot) => {
  const game = startGame({ mode: "hunt" });
  shoot(game, "A1");
  const fact = { ...shot, seat: 1, auto: false, turn: 1, shotsDue: 1 };

  expect(() => game.append([fact])).toThrow("does not agree with the board");
});
