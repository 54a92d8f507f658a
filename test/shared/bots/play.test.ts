import { describe, expect, test } from "vitest";
import { hideFleet } from "../../../shared/bots/hider.ts";
import { chooseShots } from "../../../shared/bots/shooter.ts";
import { checkFleet } from "../../../shared/game/fleet.ts";
import { seededRandom } from "../../../shared/game/random.ts";
import { resolveRules } from "../../../shared/game/resolve-rules.ts";
import { hidesFleet } from "../../../shared/game/rules.ts";
import { SEATS } from "../../../shared/game/seat.ts";
import { BOT_LEVELS } from "../../../shared/protocol/view.ts";
import { openGame, valueOf, VARIANTS } from "../../support/simulation.ts";
import { fire, JOIN, place, seeds, ship, shoot, startGame } from "../scenes.ts";

const times = (count, lengths) => Array(count).fill(lengths).flat();

const AWKWARD = {
  "ships of length 1": { size: 5, fleet: [1, 1, 1], touching: false },
  "a full board": { size: 5, fleet: times(5, 5) },
  "a dense salvo": { size: 8, fleet: times(4, [5, 4, 3, 2, 1]), turnRule: "salvo" },
  "a salvo that may not touch": { preset: "sea-battle", turnRule: "salvo" },
  "any fleet, where the classic one does not fit": { preset: "hunt", size: 5, touching: false },
};
const LARGEST = { size: 100, fleet: times(100, [5, 4, 3, 2, 1]), turnRule: "salvo" };

/** The room itself refuses any illegal fleet or shot. */
function play(level, request, seed, maxTurns = Infinity) {
  const game = openGame(request, { seed });
  const { room, random } = game;
  valueOf(game.send(1, JOIN));
  for (const seat of SEATS.filter((seat) => hidesFleet(room.rules, seat))) {
    valueOf(game.send(seat, place(valueOf(hideFleet(level, room.rules, random)))));
  }
  for (let turns = 0; room.turn !== null && turns < maxTurns; turns++) {
    const cells = chooseShots(level, game.viewFor(null), room.turn, random);
    valueOf(game.send(room.turn, { type: "fire", cells }));
  }
  return room;
}

describe.each(BOT_LEVELS)("%s", (level) => {
  test.each(Object.entries({ ...VARIANTS, ...AWKWARD }))("plays %s to the end", (_, request) => {
    expect(play(level, request, 1).reason).toBe("sunk");
  });

  test.each([true, false])("fires salvos of 500 on 100 by 100, touching: %s", (touching) => {
    const room = play(level, { ...LARGEST, touching }, 2, 5);
    expect(room.seats[0].shots.length).toBeGreaterThan(1000);
  });

  test("fires the same shot wherever the ships that it has not found are", () => {
    const struck = ship("C3", "E", 3);
    const shotsAgainst = (ships, viewer) => {
      const game = startGame({ mode: "hunt", size: 6, fleet: [3, 2] }, ships);
      for (const name of ["A1", "D3", "E5"]) valueOf(game.send(1, fire(name)));
      return seeds(20).map((n) => chooseShots(level, game.viewFor(viewer), 1, seededRandom(n)));
    };
    const shots = shotsAgainst([struck, ship("A5", "S", 2)], null);

    // Even the hider's own view, which shows the ships, changes nothing.
    for (const viewer of [null, 0]) {
      expect(shotsAgainst([ship("D2", "S", 3), ship("F1", "S", 2)], viewer)).toEqual(shots);
    }
  });

  test("hides a different legal fleet each time", () => {
    const rules = valueOf(resolveRules());
    const fleets = seeds(30).map((seed) => valueOf(hideFleet(level, rules, seededRandom(seed))));
    for (const ships of fleets) expect(checkFleet(ships, rules).ok).toBe(true);
    expect(new Set(fleets.map((ships) => JSON.stringify(ships))).size).toBe(30);
  });
});

test.each(["medium", "expert"])("%s follows a line of hits", (level) => {
  const game = startGame({ mode: "hunt", size: 8, fleet: [3] }, [ship("C4", "E", 3)]);
  for (const name of ["C4", "D4", "B4"]) shoot(game, name);
  for (const seed of seeds(10)) {
    const cells = chooseShots(level, game.viewFor(null), 1, seededRandom(seed));
    expect(cells).toEqual(fire("E4").cells);
  }
});

test("the expert's salvo finishes a ship whose place is certain", () => {
  const ships = [ship("A1", "E", 4), ship("A5", "E", 1)];
  const game = startGame({ fleet: [4, 1], turnRule: "salvo" }, ships);
  shoot(game, "A1", "B1");
  shoot(game, "E3", "E4");
  const cells = chooseShots("expert", game.viewFor(null), 0, seededRandom(1));
  expect(cells).toEqual(expect.arrayContaining(fire("C1", "D1").cells));
});
