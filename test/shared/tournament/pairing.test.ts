import { describe, expect, test } from "vitest";
import { seededRandom } from "../../../shared/game/random.ts";
import { pairArena, REPEAT_AFTER_MS } from "../../../shared/tournament/arena.ts";
import { freeName } from "../../../shared/tournament/names.ts";
import { nextPairings, roundsFor, seedingOf } from "../../../shared/tournament/schedule.ts";
import { standingsOf } from "../../../shared/tournament/standings.ts";

const SIZES = Array.from({ length: 63 }, (_, index) => index + 2);
const entrantsOf = (size) =>
  Array.from({ length: size }, (_, index) => ({
    number: index + 1,
    status: "active",
    rating: null,
    seed: index + 1,
  }));
const played = (seats, winner, more = {}) => ({
  round: 1,
  slot: 0,
  seats,
  outcome: "played",
  winner,
  fired: 0,
  endedAt: 0,
  ...more,
});
const gamesIn = ({ pairings }) => pairings.filter(({ outcome }) => outcome !== "bye");
const pairOf = ({ seats }) => seats.toSorted().join();

/** Plays a tournament out. With `churn`, entrants withdraw and return between rounds. */
function playOut(
  format,
  size,
  { rounds = null, churn = false, winnerOf = undefined, onRound = undefined } = {},
) {
  const random = seededRandom(size);
  const field = { format, entrants: entrantsOf(size), pairings: [] };
  const total = roundsFor(format, size, rounds);
  for (;;) {
    const next = nextPairings(field, { rounds: total, now: 0 }, random);
    if (next === "over") return field;
    onRound?.(next, field);
    for (const pairing of next) {
      const winner = winnerOf ? winnerOf(pairing, random) : random(2);
      const isBye = pairing.seats[1] === null;
      field.pairings.push(
        played(pairing.seats, winner, { ...pairing, ...(isBye && { outcome: "bye", winner: 0 }) }),
      );
    }
    for (const entrant of churn ? field.entrants : [])
      entrant.status = random(8) === 0 ? "paused" : "active";
  }
}

function firstTurnLeads(field) {
  return field.entrants.map(({ number }) =>
    Math.abs(
      gamesIn(field).reduce(
        (lead, { seats }) => lead + Number(seats[0] === number) - Number(seats[1] === number),
        0,
      ),
    ),
  );
}

describe("a Swiss", () => {
  const pairsEveryActiveOnce = (next, { entrants }) => {
    const paired = next.flatMap(({ seats }) => seats).filter(Boolean);
    expect(paired.sort((a, b) => a - b)).toEqual(
      entrants.filter(({ status }) => status === "active").map(({ number }) => number),
    );
  };
  function expectLegal(field) {
    const byes = field.pairings.filter(({ outcome }) => outcome === "bye").map(pairOf);
    expect(new Set(byes).size).toBe(byes.length);
    expect(new Set(gamesIn(field).map(pairOf)).size).toBe(gamesIn(field).length);
  }

  test("of every size pairs everyone, repeats no pair or bye, and balances the first turn", () => {
    for (const size of SIZES) {
      const field = playOut("swiss", size, { onRound: pairsEveryActiveOnce });
      expectLegal(field);
      expect(field.pairings.at(-1).round, `${size}`).toBe(roundsFor("swiss", size, null));
      expect(Math.max(...firstTurnLeads(field)), `${size}`).toBeLessThanOrEqual(3);
      expectLegal(playOut("swiss", size, { churn: true, onRound: pairsEveryActiveOnce }));
    }
  });

  test("ends when it has run out of legal pairings", () => {
    for (const size of SIZES.slice(0, 11)) {
      const field = playOut("swiss", size, { rounds: 20, onRound: pairsEveryActiveOnce });
      expectLegal(field);
      expect(field.pairings.at(-1).round).toBeLessThanOrEqual(size);
    }
  });

  test("of 1,001 lasts its 20 rounds, and one of 64 leaves one unbeaten player", () => {
    const field = playOut("swiss", 1001, { rounds: 20, onRound: pairsEveryActiveOnce });
    expectLegal(field);
    expect(field.pairings.at(-1).round).toBe(20);
    expect(standingsOf(playOut("swiss", 64)).filter(({ points }) => points === 6)).toHaveLength(1);
  });

  test("counts a bye as a point, and breaks ties by Buchholz", () => {
    const pairings = [
      played([1, 2], 0),
      played([3, null], 0, { outcome: "bye" }),
      played([3, 1], 1),
      played([2, null], 0, { outcome: "bye" }),
    ];
    expect(standingsOf({ format: "swiss", entrants: entrantsOf(3), pairings })).toMatchObject([
      { entrant: 1, rank: 1, points: 2, buchholz: 2 },
      { entrant: 2, rank: 2, points: 1, buchholz: 2, games: 1, byes: 1 },
      { entrant: 3, rank: 2, points: 1, buchholz: 2 },
    ]);
    const four = [
      played([1, 2], 0),
      played([3, 4], 0),
      played([1, 3], 0),
      played([2, 5], 0),
      played([4, 5], 0),
    ];
    const order = standingsOf({ format: "swiss", entrants: entrantsOf(5), pairings: four });
    expect(order.map(({ entrant, buchholz }) => [entrant, buchholz])).toEqual([
      [1, 2],
      [3, 3],
      [2, 2],
      [4, 1],
      [5, 2],
    ]);
  });
});

test("in a round robin of every size each pair meets once, and first turns differ by at most one", () => {
  for (const size of SIZES) {
    const onRound = (next) =>
      expect(new Set(next.flatMap(({ seats }) => seats).filter(Boolean)).size).toBe(size);
    const field = playOut("round-robin", size, { onRound });
    const pairs = gamesIn(field).map(pairOf);
    expect([pairs.length, new Set(pairs).size]).toEqual(Array(2).fill((size * (size - 1)) / 2));
    expect(Math.max(...firstTurnLeads(field))).toBeLessThanOrEqual(1);
  }
});

test("a knockout of every size gives the best seeds its byes, and has them meet last", () => {
  for (const size of SIZES) {
    const field = playOut("knockout", size, {
      winnerOf: ({ seats }) => Number(seats[1] < seats[0]),
    });
    const byes = field.pairings
      .filter(({ outcome }) => outcome === "bye")
      .map(({ seats }) => seats[0]);
    expect(Math.max(0, ...byes)).toBe(2 ** Math.ceil(Math.log2(size)) - size);
    expect(gamesIn(field)).toHaveLength(size - 1);
    expect(pairOf(field.pairings.at(-1))).toBe("1,2");
    expect(
      standingsOf(field)
        .slice(0, 4)
        .map(({ rank }) => rank),
    ).toEqual([1, 2, 3, 3].slice(0, size));

    const deserted = playOut("knockout", size, {
      winnerOf: (_, random) => [0, 1, null][random(3)],
    });
    const losers = gamesIn(deserted).flatMap(({ seats, winner }) =>
      seats.filter((_, seat) => seat !== winner),
    );
    expect(new Set(losers).size).toBe(losers.length);
    expect(losers.length).toBeGreaterThanOrEqual(size - 1);
  }
});

test("seeding is by rating, and leaves out those who have withdrawn", () => {
  const entrants = [null, 1400, 1900, 2500].map((rating, index) => ({
    number: index + 1,
    rating,
    status: index < 3 ? "active" : "paused",
  }));
  expect(seedingOf(entrants, seededRandom(1)).map(({ number }) => number)).toEqual([3, 2, 1]);
});

describe("an arena", () => {
  test("of every size pairs only the free, never at once again, and leaves nobody out for long", () => {
    for (const size of [...SIZES.slice(1), 300]) {
      const random = seededRandom(size);
      const field = { format: "arena", entrants: entrantsOf(size), pairings: [] };
      for (let now = 1; now <= 12; now++) {
        for (const pairing of pairArena(field, now, random)) {
          for (const number of pairing.seats) {
            const latest = field.pairings.findLast(({ seats }) => seats.includes(number));
            expect(latest?.outcome).not.toBeNull();
            expect(latest && pairOf(latest)).not.toBe(pairOf(pairing));
          }
          field.pairings.push(played(pairing.seats, null, { outcome: null, endedAt: null }));
        }
        for (const game of field.pairings.filter(
          ({ outcome }) => outcome === null && random(3) > 0,
        )) {
          Object.assign(game, { outcome: "played", winner: random(2), endedAt: now });
        }
      }
      expect(Math.min(...standingsOf(field).map(({ games }) => games)), `${size}`).toBeGreaterThan(
        0,
      );
    }
  });

  test("repeats a pair only if there is nobody else, or after a long wait", () => {
    const pairs = (size, now) => {
      const pairings = [
        played([1, 2], 0),
        ...(size > 2 ? [played([3, 4], null, { outcome: null })] : []),
      ];
      return pairArena(
        { format: "arena", entrants: entrantsOf(size), pairings },
        now,
        seededRandom(1),
      ).map(({ seats }) => seats);
    };
    expect([pairs(2, 0), pairs(4, 0), pairs(4, REPEAT_AFTER_MS)]).toEqual([[[2, 1]], [], [[2, 1]]]);
  });

  test("gives 2 for a win, and 4 after two in a row", () => {
    const pairings = [0, 0, 0, 0, 1, 0].map((winner) => played([1, 2], winner));
    const [leader] = standingsOf({ format: "arena", entrants: entrantsOf(2), pairings });
    expect(leader).toMatchObject({ points: 2 + 2 + 4 + 4 + 2, streak: 1 });
  });
});

test("in a race fewest shots wins, equal counts share a rank, and giving up early wins nothing", () => {
  const hunts = [
    [30, 1],
    [1, 0],
    [20, 1],
    [20, 1],
  ].map(([fired, winner], index) => played([null, index + 1], winner, { fired }));
  const standings = standingsOf({ format: "race", entrants: entrantsOf(4), pairings: hunts });
  expect(standings.map(({ rank, shots }) => [rank, shots])).toEqual([
    [1, 20],
    [1, 20],
    [3, 30],
    [4, null],
  ]);
});

test("no two entrants get one name", () => {
  const random = seededRandom(1);
  expect(freeName(" sam", ["Sam", "Sam 2"], random)).toBe("sam 3");
  expect(freeName("x".repeat(24), ["x".repeat(24)], random)).toBe(`${"x".repeat(22)} 2`);
  const names = [];
  while (names.length < 700) names.push(freeName(undefined, names, random));
  expect(new Set(names).size).toBe(700);
});
