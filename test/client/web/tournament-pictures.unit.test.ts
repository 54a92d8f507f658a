/** How a knockout is laid out as a bracket, and a race's results as bars. */
import { expect, test } from "vitest";
import { bracketRounds } from "../../../client/web/components/tournament/bracket-rounds.ts";
import { spreadBars } from "../../../client/web/components/tournament/spread-bars.ts";

function game(round, slot, entrants, outcome = {}) {
  const names = entrants.map((entrant) => `P${entrant}`);
  return {
    round,
    slot,
    entrants,
    names,
    room: "R",
    ended: true,
    winner: null,
    forfeit: false,
    ...outcome,
  };
}

function describeBracket(fields, depth = 6) {
  const view = {
    phase: "running",
    byes: [],
    gameCount: fields.games.length,
    entrantCount: 7,
    ...fields,
  };
  return bracketRounds(view, depth).map(({ matches }) =>
    matches.map(
      ({ state, lines }) => `${state} ${lines.map((line) => line?.entrant ?? "-").join("")}`,
    ),
  );
}

test("a bracket carries winners and byes forward, each on the line that leads from their match", () => {
  const byes = [
    { round: 1, slot: 0, entrant: 1, name: "P1" },
    { round: 2, slot: 1, entrant: 6, name: "P6" },
  ];
  const games = [
    game(1, 1, [4, 5], { winner: 1 }),
    game(1, 2, [2, 7], { forfeit: true }),
    game(1, 3, [3, 6], { forfeit: true, winner: 1 }),
    game(2, 0, [5, 1], { ended: false }),
  ];
  expect(describeBracket({ rounds: 3, round: 2, games, byes })).toEqual([
    ["bye 1-", "played 45", "forfeit 27", "forfeit 36"],
    ["running 15", "bye 6-"],
    ["upcoming -6"],
  ]);
});

test("a large knockout has no bracket until the view holds all of its first round", () => {
  const large = { rounds: 9, entrantCount: 300, gameCount: 280, games: [] };
  expect(describeBracket({ ...large, round: 4 })).toEqual([]);
  expect(describeBracket({ ...large, round: 5 }).map(({ length }) => length)).toEqual([
    16, 8, 4, 2, 1,
  ]);
});

test("the bars count every result once, and reach the computer's", () => {
  const spread = [17, 44, 45, 49, 100].map((shots) => ({ shots, count: 2 }));
  const bars = spreadBars({ spread, expertShots: 112 });
  expect(bars.map(({ count }) => count)).toEqual([2, 0, 0, 6, 0, 0, 0, 0, 0, 2, 0]);
  expect([bars[0].from, bars.at(-1).to]).toEqual([10, 119]);
  expect(spreadBars({ spread: [], expertShots: 41 })).toEqual([{ from: 41, to: 41, count: 0 }]);
});
