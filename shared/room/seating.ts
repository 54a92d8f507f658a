/** Everything before the first shot: taking seats and placing fleets. */
import { randomSalt } from "../game/commitment.ts";
import { checkFleet } from "../game/fleet.ts";
import { randomFleet } from "../game/placement.ts";
import type { Random } from "../game/random.ts";
import { hidesFleet, isSlow } from "../game/rules.ts";
import { opponentOf, SEATS, type Seat } from "../game/seat.ts";
import type { Placement } from "../protocol/commands.ts";
import { accept, refuse, type Result } from "../core/result.ts";
import { roomClosed } from "./closing.ts";
import type { Fact, Occupant, Opening, PlacedFact } from "./facts.ts";
import { firstTurn } from "./firing.ts";
import { isAccount } from "./player-id.ts";
import { occupantOf, seatOf, type RoomState } from "./state.ts";
import { wrongPhase } from "./wrong-phase.ts";

/** A file is read before it gets here, so that a game in the page loads no reader. */
export type ReadPlacement = Exclude<Placement, { file: string }>;

const START_PLACING_CLOCK: Fact = { type: "turn", turn: null, shotsDue: 0 };

/** It makes a difference only in a live timed game between two people. */
export function withWaitForBoth(
  opening: Opening,
  occupants: readonly (Occupant | null)[],
): Opening {
  const { rules } = opening;
  const matters =
    rules.turnSeconds !== null && !isSlow(rules) && !occupants.some((each) => each?.bot);
  return matters ? { ...opening, waitForBoth: true } : opening;
}

/** Whether both seats are taken, but the clock waits for both players to be online. */
export function isWaitingForBoth({ waitForBoth, phase, clock, seats }: RoomState): boolean {
  return waitForBoth === true && phase === "placing" && clock === null && !seats.includes(null);
}

/** Starts the clock of a room that has waited for both players. */
export function startFacts(room: RoomState): Fact[] {
  const arePlaced = SEATS.every((seat) => isReady(room, seat));
  return [arePlaced ? { type: "turn", ...firstTurn(room) } : START_PLACING_CLOCK];
}

/** The facts with which a room opens, with one seat taken or both. `placed` is the computer's. */
export function openingFacts(
  { rules, waitForBoth }: Opening,
  occupants: readonly [Occupant | null, Occupant | null],
  placed?: PlacedFact,
): Fact[] {
  const facts = SEATS.flatMap((seat): Fact[] => {
    const occupant = occupants[seat];
    if (!occupant) return [];
    const { player, name, bot } = occupant;
    return [{ type: "joined", seat, player, name, bot }];
  });
  if (facts.length < SEATS.length || waitForBoth) return facts;
  if (placed) facts.push(placed);
  if (placed && !hidesFleet(rules, opponentOf(placed.seat))) {
    facts.push({ type: "turn", ...firstTurn({ rules }) });
  } else if (rules.turnSeconds !== null) {
    facts.push(START_PLACING_CLOCK);
  }
  return facts;
}

/** A player who returns to their own seat changes nothing. */
export function decideJoin(room: RoomState, player: string, name: string | null): Result<Fact[]> {
  if (room.isClosed) return roomClosed();
  if (seatOf(room, player) !== null) return accept([]);
  // Clients join again by themselves after any loss, so this has to hold for good.
  if (room.unseated.includes(player)) {
    return refuse("not-allowed", "The host has freed your seat in this room.", {
      cause: "unseated",
    });
  }
  if (room.signedUp.includes(player)) {
    return refuse("not-allowed", "This seat now belongs to an account. Sign in to play on.", {
      cause: "signed-up",
    });
  }
  const seat = SEATS.find((each) => room.seats[each] === null);
  if (seat === undefined) return refuse("room-full");
  if (room.phase === "ended") return wrongPhase("aborted");
  if ((room.rated ?? room.challenge) && !isAccount(player)) return refuse("not-signed-in");
  if (room.challenge !== undefined && room.challenge !== player) {
    return refuse("not-allowed", "This seat is kept for another player.", { cause: "seat-kept" });
  }

  const facts: Fact[] = [{ type: "joined", seat, player, name, bot: null }];
  if (room.waitForBoth) return accept(facts);
  if (!hidesFleet(room.rules, seat) && isReady(room, opponentOf(seat))) {
    facts.push({ type: "turn", ...firstTurn(room) });
  } else if (room.rules.turnSeconds !== null) {
    facts.push(START_PLACING_CLOCK);
  }
  return accept(facts);
}

export function decidePlace(
  room: RoomState,
  seat: Seat,
  placement: ReadPlacement,
  random: Random,
): Result<Fact[]> {
  if (room.phase !== "placing") return wrongPhase("placing-over");
  if (!hidesFleet(room.rules, seat)) {
    return refuse("not-allowed", "A hunter places no ships.", { cause: "hunter-places-nothing" });
  }
  if (occupantOf(room, seat).fleet) return wrongPhase("already-placed");
  const ships =
    "ships" in placement
      ? checkFleet(placement.ships, room.rules)
      : randomFleet(room.rules, random);
  if (!ships.ok) return ships;

  const facts: Fact[] = [{ type: "placed", seat, ships: ships.value, salt: randomSalt(random) }];
  if (isReady(room, opponentOf(seat)) && !isWaitingForBoth(room)) {
    facts.push({ type: "turn", ...firstTurn(room) });
  }
  return accept(facts);
}

/** Whether a seat is taken, and has no fleet left to place. */
export function isReady(room: RoomState, seat: Seat): boolean {
  const occupant = room.seats[seat];
  return occupant !== null && (occupant.fleet !== null || !hidesFleet(room.rules, seat));
}
