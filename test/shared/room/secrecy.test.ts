import { describe, expect, test } from "vitest";
import { createBoard, fireAt, shipAt } from "../../../shared/game/board.ts";
import { checkFleet } from "../../../shared/game/fleet.ts";
import { randomShip } from "../../../shared/game/placement.ts";
import { seededRandom, shuffled } from "../../../shared/game/random.ts";
import { hidesFleet } from "../../../shared/game/rules.ts";
import { opponentOf, SEATS } from "../../../shared/game/seat.ts";
import { inReadingOrder } from "../../../shared/game/ship.ts";
import { previewOf, shipsPeekedBy } from "../../../shared/room/disclose.ts";
import { isShotFact } from "../../../shared/room/facts.ts";
import { decideRaceEnd, decideReveal } from "../../../shared/room/tournament-game.ts";
import { openGame, PLAYERS, simulate, valueOf } from "../../support/simulation.ts";
import { VARIANTS, VIEWERS } from "../../support/simulation.ts";
import { JOIN, place, RESIGN, seeds, shoot, SMALL_FLEET } from "../scenes.ts";
import { SMALL_RULES, startGame } from "../scenes.ts";

/** Another legal fleet, in another order, that gives the same answers to these shots. */
function lookalikeOf(ships, shots, rules, random) {
  const answersOf = (fleet) => {
    const board = createBoard(rules.size, fleet);
    const answer = (shot, result) => (result === "sunk" ? shipAt(board, shot) : result);
    return JSON.stringify(shots.map((shot) => answer(shot, fireAt(board, shot))));
  };
  const answers = answersOf(ships);
  for (let tries = 0; tries < 300; tries++) {
    const index = random(ships.length);
    const moved = ships.with(index, randomShip(ships[index].length, rules.size, random));
    if (checkFleet(moved, rules).ok && answersOf(moved) === answers) ships = moved;
  }
  return shuffled(ships, random);
}

/** Plays the moves again with `ships` in the hider's seat, and gives all that the others learn. */
function seenByOthers({ rules, seed, hider, fleets, turns }, ships) {
  const game = openGame(rules, { seed });
  const others = [opponentOf(hider), null];
  const seen = [];
  const play = (seat, command) => {
    valueOf(game.send(seat, command));
    seen.push(...others.map((viewer) => game.viewFor(viewer)));
  };
  play(1, JOIN);
  for (const seat of SEATS) {
    if (fleets[seat]) play(seat, place(seat === hider ? ships : fleets[seat]));
  }
  for (const shots of turns) play(shots[0].seat, { type: "fire", cells: shots });

  seen.push(...others.map((viewer) => game.eventsFor(viewer)));
  const { commitment } = game.room.seats[hider].fleet;
  return JSON.stringify(seen).replaceAll(commitment, "COMMITMENT");
}

describe.each(Object.entries(VARIANTS))("%s", (_name, rules) => {
  test("two fleets that give the same answers look the same to everyone else", () => {
    let different = 0;
    for (const seed of seeds(8)) {
      const { room, entries } = simulate(rules, seed);
      const hider = hidesFleet(room.rules, 1) ? seed % 2 : 0;
      const fleets = room.seats.map((seat) => seat.fleet?.board.ships);
      const all = entries.map(({ facts }) => facts.filter(isShotFact)).filter((t) => t.length > 0);
      const turns = all.slice(0, Math.floor((all.length * seed) / 10));
      const shots = turns.flat().filter(({ seat }) => seat !== hider);
      const lookalike = lookalikeOf(fleets[hider], shots, room.rules, seededRandom(seed));
      const script = { rules, seed, hider, fleets, turns };

      expect(seenByOthers(script, lookalike)).toBe(seenByOthers(script, fleets[hider]));
      const [one, other] = [lookalike, fleets[hider]].map(inReadingOrder);
      if (JSON.stringify(one) !== JSON.stringify(other)) different++;
    }
    expect(different).toBeGreaterThanOrEqual(5);
  });

  test("nobody sees a player's id, nor a salt before the end", () => {
    const game = simulate(rules, 1);
    const salts = game.room.seats.flatMap((seat) => seat.fleet?.salt ?? []);
    for (const viewer of VIEWERS) {
      const events = game.eventsFor(viewer);
      const everything = JSON.stringify([events, game.viewFor(viewer)]);
      for (const player of PLAYERS) expect(everything).not.toContain(player);
      for (const salt of salts) {
        expect(JSON.stringify(events.slice(0, -1))).not.toContain(salt);
        expect(JSON.stringify(events.at(-1))).toContain(salt);
      }
    }
  });

  test("only the owner of a fleet that is placed gets an event that differs from a spectator's", () => {
    const game = simulate(rules, 2);
    for (const [index, fact] of game.entries.flatMap(({ facts }) => facts).entries()) {
      const frame = (viewer) => JSON.stringify(game.eventsFor(viewer)[index]);
      const insiders = SEATS.filter((seat) => frame(seat) !== frame(null));
      expect(insiders).toEqual(fact.type === "placed" ? [fact.seat] : []);
    }
  });
});

describe.each(["hunt", "timed hunt"])("a race's %s", (variant) => {
  const rules = VARIANTS[variant];
  const ENDINGS = {
    "goes on": () => undefined,
    "is resigned": (game) => valueOf(game.send(1, RESIGN)),
    "is stopped": (game) => game.append(decideRaceEnd(game.room)),
  };

  /** A seeded hunt's fleet, and that share of its shots. */
  function scriptOf(seed, share) {
    const { room, entries } = simulate(rules, seed);
    const all = entries.flatMap(({ facts }) => facts.filter(isShotFact));
    const shots = all.slice(0, Math.floor(all.length * share));
    return { seed, shots, ships: room.seats[0].fleet.board.ships, resolved: room.rules };
  }

  /** Gives all that the hunter learns, with whatever else they try. A stranger gets nothing. */
  function race({ seed, shots }, raceFleet, end) {
    const game = openGame(rules, { seed, raceFleet });
    const seen = [];
    function look() {
      expect(previewOf(game.room, null, 0, { online: [true, true], spectators: 0 })).toBeNull();
      seen.push(game.viewFor(1), shipsPeekedBy(game.room, PLAYERS[1]));
      seen.push(game.send(1, { type: "peek" }), game.send(1, { type: "rematch", next: "NEXT" }));
    }
    for (const shot of shots) {
      look();
      seen.push(valueOf(game.send(1, { type: "fire", cells: [shot] })));
    }
    end(game);
    look();
    const { commitment, salt } = game.room.seats[0].fleet;
    const text = JSON.stringify([seen, game.eventsFor(1)]).replaceAll(commitment, "COMMITMENT");
    return { game, salt, text };
  }

  test.each(Object.entries(ENDINGS))("that %s shows only what its shots found", (_, end) => {
    let different = 0;
    for (const seed of seeds(8)) {
      const script = scriptOf(seed, seed / 10);
      const { ships, shots, resolved } = script;
      const lookalike = lookalikeOf(ships, shots, resolved, seededRandom(seed));

      expect(race(script, lookalike, end).text).toBe(race(script, ships, end).text);
      const [one, other] = [lookalike, ships].map(inReadingOrder);
      if (JSON.stringify(one) !== JSON.stringify(other)) different++;
    }
    expect(different).toBeGreaterThanOrEqual(5);
  });

  test("that is finished reveals its fleet and salt only when the race is over", () => {
    const script = scriptOf(1, 1);
    const { game, salt, text } = race(script, script.ships, () => undefined);
    expect(game.eventsFor(1).at(-1)).toMatchObject({ reason: "sunk", fleets: [null, null] });
    expect(text).not.toContain(salt);

    game.append(decideReveal(game.room));
    for (const viewer of [1, null] as const) {
      expect(game.viewFor(viewer).seats[0]).toMatchObject({ ships: script.ships, salt });
    }
  });
});

test("ships show to their owner in play, and with their salts to everyone after it", () => {
  const game = startGame();
  const shown = (viewer) => game.viewFor(viewer).seats.map(({ ships, salt }) => ({ ships, salt }));
  const [hidden, own] = [null, SMALL_FLEET].map((ships) => ({ ships, salt: null }));
  shoot(game, "A1");

  expect(VIEWERS.map(shown)).toEqual([
    [own, hidden],
    [hidden, own],
    [hidden, hidden],
  ]);
  game.send(0, RESIGN);
  const revealed = { ships: SMALL_FLEET, salt: expect.any(String) };
  for (const viewer of VIEWERS) expect(shown(viewer)).toEqual([revealed, revealed]);
});

test("an aborted game reveals no fleet", () => {
  const game = openGame(SMALL_RULES);
  game.send(0, place(SMALL_FLEET));
  game.send(1, JOIN);
  game.send(1, RESIGN);

  for (const viewer of [1, null]) {
    expect(game.eventsFor(viewer).at(-1)).toMatchObject({ fleets: [null, null] });
    expect(game.viewFor(viewer).seats[0]).toMatchObject({ ships: null, salt: null });
  }
});
