import { describe, expect, test } from "vitest";
import { findRound, matchOf, MAX_EARLIER_HUNTS } from "../../../shared/summary/match.ts";
import { huntStandingOf } from "../../../shared/summary/hunt.ts";
import { playerIn } from "../../../shared/summary/players.ts";

function hunt(winner, reason, fired = 5, peeked = false) {
  const seats = [{ stats: { fired: 0 } }, { stats: { fired }, peeked }];
  return { rules: { mode: "hunt" }, phase: "ended", you: null, winner, reason, seats };
}
const sunk = (shots) => hunt(1, "sunk", shots);
const HIDER_RESIGNED = hunt(1, "resigned");
const HUNTER_RESIGNED = hunt(0, "resigned");

test.each([
  ["is played out", sunk(9), "hid", "hunted"],
  ["its hider resigns", HIDER_RESIGNED, "lost", "won"],
  ["its hunter resigns", HUNTER_RESIGNED, "won", "lost"],
  ["its hunter loses on time", hunt(0, "timeout"), "won", "lost"],
  ["its hider claims", hunt(0, "abandoned"), "won", "lost"],
  ["is claimed with no clock", hunt(null, "abandoned"), "no-result", "no-result"],
  ["is called off", hunt(null, "aborted"), "no-result", "no-result"],
  ["used Show ships", hunt(1, "sunk", 3, true), "marked", "marked"],
])("a hunt that %s, for its hider and its hunter", (_, view, hider, hunter) => {
  expect([huntStandingOf(view, 0), huntStandingOf(view, 1)]).toEqual([hider, hunter]);
});

// Seat 0 of the second room hunted first.
test.each([
  ["a shorter first hunt", sunk(3), sunk(7), { winner: 0, reason: "fewer-shots", margin: 4 }],
  ["a shorter second hunt", sunk(7), sunk(3), { winner: 1, reason: "fewer-shots", margin: 4 }],
  ["equal hunts", sunk(3), sunk(3), { result: "draw" }],
  ["a second hider who resigns", sunk(3), HIDER_RESIGNED, { winner: 1, reason: "forfeit" }],
  ["a second hunter who resigns", sunk(9), HUNTER_RESIGNED, { winner: 0, reason: "forfeit" }],
  ["a first hider who resigns", HIDER_RESIGNED, sunk(3), { winner: 0, reason: "forfeit" }],
  ["a first hunter who resigns", HUNTER_RESIGNED, sunk(9), { winner: 1, reason: "forfeit" }],
  ["one player who resigns twice", HUNTER_RESIGNED, HIDER_RESIGNED, { winner: 1 }],
  ["two players who resign", HUNTER_RESIGNED, HUNTER_RESIGNED, { reason: "both-forfeited" }],
  ["a hunt that is called off", sunk(3), hunt(null, "aborted"), { reason: "unfinished" }],
  ["a marked hunt", hunt(1, "sunk", 3, true), sunk(9), { result: "no-result", reason: "marked" }],
])("a match with %s", (_, first, second, match) => {
  expect(matchOf(first, second)).toMatchObject(match);
});

test("the player who took more shots has lost, although they sank the last fleet", () => {
  const results = [0, 1, null].map((you) => matchOf(sunk(3), { ...sunk(7), you }).result);
  expect(results).toEqual(["won", "lost", "decided"]);
  expect(matchOf(sunk(3), sunk(7)).hunts.map(({ hunter }) => hunter)).toEqual([0, 1]);
});

describe("finding a hunt's round", () => {
  const nth = (n) => ({ room: String(n), previous: n === 1 ? null : String(n - 1) });

  async function search(n, { cache = new Map(), oldestKept = 1 } = {}) {
    let loads = 0;
    const load = async (code) => (loads++, Number(code) < oldestKept ? null : nth(Number(code)));
    return { ...(await findRound(nth(n), load, cache)), loads };
  }

  test("hunts pair up, so a third starts a new match", async () => {
    const found = await Promise.all([1, 2, 3, 4, 5].map((n) => search(n)));
    expect(found.map(({ round }) => round)).toEqual([1, 2, 1, 2, 1]);
    expect(found.map(({ first }) => first?.room ?? null)).toEqual([null, "1", null, "3", null]);
  });

  test("with a cache, only a second round loads a room, however long the chain", async () => {
    const cache = new Map();
    for (let n = 1; n <= 100; n++) {
      const found = await search(n, { cache, oldestKept: n - 1 });
      expect(found).toMatchObject(n % 2 ? { round: 1, loads: 0 } : { round: 2, loads: 1 });
    }
  });

  test("without one, the search is bounded", async () => {
    const loads = MAX_EARLIER_HUNTS;
    expect(await search(loads + 1)).toEqual({ round: 1, loads });
    expect(await search(1000)).toEqual({ round: null, cause: "too-many", loads });
  });

  test("an expired room is reported, and no round is guessed", async () => {
    const expired = { round: null, cause: "expired" };
    expect(await search(4, { oldestKept: 2 })).toMatchObject(expired);
    expect(await search(4, { oldestKept: 4, cache: new Map([["3", 1]]) })).toMatchObject(expired);
  });
});

describe("telling players apart", () => {
  const numbers = (...names) => {
    const seats = names.map((name) => ({ name, bot: null }));
    return [0, 1].map((seat) => playerIn({ seats }, seat).number ?? null);
  };

  test.each(["Sam Lee", "sam lee", "SamLee", "Sam\u00a0 Lee", "Sa\u200bm Lee\u2800", "Ｓam Lee"])(
    "Sam Lee and %j are numbered",
    (name) => expect(numbers("Sam Lee", name)).toEqual([1, 2]),
  );

  test.each(["Player 1", "player1", "You", "Expert computer", "Computer"])(
    "%j cannot pass for a default name",
    (name) => expect(numbers("Ann", name)).toEqual([null, 2]),
  );

  test("different names are left alone, and an invisible one is no name", () => {
    expect(numbers("Sam", "Sam 2")).toEqual([null, null]);
    expect(numbers("Sam", "Player 2")).toEqual([null, null]);
    expect(playerIn({ seats: [{ name: "\u200b" }, null] }, 0).kind).toBe("unnamed");
  });
});
