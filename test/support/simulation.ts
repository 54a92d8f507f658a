/** Plays games through the room's state machine alone: no server, store or real clock. */
import { untriedCells } from "../../shared/game/board.ts";
import { randomSalt } from "../../shared/game/commitment.ts";
import { pick, seededRandom, shuffled } from "../../shared/game/random.ts";
import { resolveRules } from "../../shared/game/resolve-rules.ts";
import { hidesFleet, type RulesRequest } from "../../shared/game/rules.ts";
import { opponentOf, SEATS, type Seat } from "../../shared/game/seat.ts";
import type { Ship } from "../../shared/game/ship.ts";
import type { RoomEvent } from "../../shared/protocol/events.ts";
import type { Result } from "../../shared/core/result.ts";
import { randomRoomCode } from "../../shared/protocol/room-code.ts";
import type { Presence } from "../../shared/protocol/view.ts";
import { decideTimeout } from "../../shared/room/clock.ts";
import { decide, type Command } from "../../shared/room/decide.ts";
import { eventOf, viewOf, type Viewer } from "../../shared/room/disclose.ts";
import { evolve } from "../../shared/room/evolve.ts";
import type { Fact, Opening } from "../../shared/room/facts.ts";
import { foldEvent } from "../../shared/room/fold.ts";
import { RACE_FLEET } from "../../shared/room/player-id.ts";
import { openingFacts } from "../../shared/room/seating.ts";
import { emptyRoom, fleetOf } from "../../shared/room/state.ts";

/** The facts of one command or time-out, which a store would append together. */
export interface Entry {
  at: number;
  facts: Fact[];
}

export type Game = ReturnType<typeof openGame>;

export const PLAYERS = ["player-id-0", "player-id-1"] as const;
export const VIEWERS: readonly Viewer[] = [0, 1, null];
const NOBODY_ONLINE: Presence = { online: [false, false], spectators: 0 };

/** Between them, these have every mode, turn rule and preset, timed and untimed. */
export const VARIANTS: Record<string, RulesRequest> = {
  classic: { preset: "classic" },
  hunt: { preset: "hunt" },
  salvo: { preset: "salvo" },
  "sea-battle": { preset: "sea-battle" },
  "timed duel": { size: 6, fleet: [3, 3, 2, 1], turnSeconds: 5 },
  "timed hunt": { mode: "hunt", size: 7, fleet: [4, 2, 2], touching: false, turnSeconds: 30 },
  "timed salvo": { size: 5, fleet: [3, 2, 1, 1, 1, 1], turnRule: "salvo", turnSeconds: 1 },
  "timed streak": { size: 6, fleet: [5, 4, 3], turnRule: "streak", turnSeconds: 60 },
};

export function valueOf<T>(result: Result<T>): T {
  if (!result.ok) throw new Error(`Refused with ${result.error.code}: ${result.error.message}`);
  return result.value;
}

/**
 * A room with only its creator in it, to be driven by hand. Time moves only through `now`. With
 * `raceFleet` it is a race's sealed room, in which the hunt has begun.
 */
export function openGame(
  request: RulesRequest = {},
  { seed = 1, creator = 0 as Seat, raceFleet = null as Ship[] | null } = {},
) {
  const random = seededRandom(seed);
  const opening: Opening = {
    rules: valueOf(resolveRules(request)),
    origin: "invitation",
    listed: false,
    watchable: true,
    previous: null,
    disposable: false,
    ...(raceFleet && { origin: "tournament", tournament: "CUP", sealed: true, watchable: false }),
  };
  const room = emptyRoom(randomRoomCode(random), opening);
  const events = new Map(VIEWERS.map((viewer) => [viewer, [] as RoomEvent[]]));

  const game = {
    opening,
    room,
    random,
    now: 1_700_000_000_000,
    entries: [] as Entry[],
    eventsFor: (viewer: Viewer) => events.get(viewer)!,
    viewFor: (viewer: Viewer) => freshView(room, viewer),

    append(facts: Fact[]) {
      if (facts.length > 0) game.entries.push({ at: game.now, facts });
      for (const fact of facts) {
        evolve(room, fact, game.now);
        for (const [viewer, seen] of events) seen.push(eventOf(room, fact, game.now, viewer));
      }
      return facts;
    },

    send(seat: Seat, command: Command) {
      const result = decide(room, PLAYERS[seat], command, random);
      if (result.ok) game.append(result.value);
      return result;
    },

    /** Moves to the deadline, or past it, and applies the time-out. */
    runOutClock({ lateMs = 0, storeAwayAt = 0 } = {}) {
      game.now = room.clock!.deadline + lateMs;
      return game.append(decideTimeout(room, { now: game.now, storeAwayAt }, random));
    },
  };
  const first = { player: PLAYERS[creator], name: "Ann", bot: null };
  if (raceFleet) {
    const fleet = { player: RACE_FLEET, name: null, bot: null };
    const placed = { type: "placed", seat: 0, ships: raceFleet, salt: randomSalt(random) } as const;
    game.append(openingFacts(opening, [fleet, { ...first, player: PLAYERS[1] }], placed));
  } else {
    game.append(openingFacts(opening, creator === 0 ? [first, null] : [null, first]));
  }
  return game;
}

/**
 * A random game, played to its end; the same seed gives the same game. With `interruptions`, players also
 * resign and let clocks run out, so that a game can end for any reason.
 */
export function simulate(
  request: RulesRequest,
  seed: number,
  { interruptions = false } = {},
): Game {
  const game = openGame(request, { seed, creator: seed % 2 === 0 ? 0 : 1 });
  const { room, random } = game;
  while (room.phase !== "ended") {
    game.now += random(300);
    const [seat, command] = nextCommand(game);
    if (interruptions && room.clock && random(4) === 0) {
      game.runOutClock({ lateMs: random(5) === 0 ? 60_000 : 0 });
    } else if (
      interruptions &&
      room.seats[seat] &&
      random(room.phase === "placing" ? 20 : 400) === 0
    ) {
      valueOf(game.send(seat, { type: "resign" }));
    } else {
      valueOf(game.send(seat, command));
    }
  }
  return game;
}

function nextCommand({ room, random }: Game): [Seat, Command] {
  if (room.turn !== null) {
    const untried = untriedCells(fleetOf(room, opponentOf(room.turn)).board);
    return [room.turn, { type: "fire", cells: shuffled(untried, random).slice(0, room.shotsDue) }];
  }
  const due = SEATS.flatMap((seat): [Seat, Command][] => {
    const occupant = room.seats[seat];
    if (!occupant) return [[seat, { type: "join", name: "Bo" }]];
    if (occupant.fleet || !hidesFleet(room.rules, seat)) return [];
    return [[seat, { type: "place", placement: { random: true } }]];
  });
  return pick(due, random);
}

/** A view in which the time is 0 and nobody is online, so that two can be compared. */
export function freshView(room: Game["room"], viewer: Viewer) {
  return viewOf(room, viewer, 0, NOBODY_ONLINE);
}

/** What a viewer who was there from the start holds, if these were the events. */
export function foldedView(game: Game, viewer: Viewer, events = game.eventsFor(viewer)) {
  return events.reduce(foldEvent, freshView(emptyRoom(game.room.code, game.opening), viewer));
}
