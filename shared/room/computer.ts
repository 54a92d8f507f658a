/** The computer as the occupant of a seat: who it is, what it hides, and what it fires. */
import { hideFleet } from "../bots/hider.ts";
import { chooseShots } from "../bots/shooter.ts";
import { randomSalt } from "../game/commitment.ts";
import type { Random } from "../game/random.ts";
import type { Rules } from "../game/rules.ts";
import type { Seat } from "../game/seat.ts";
import { accept, refuse, type Result } from "../core/result.ts";
import type { BotLevel, Presence } from "../protocol/view.ts";
import { viewOf } from "./disclose.ts";
import type { Fact, Occupant, PlacedFact } from "./facts.ts";
import { decideFire } from "./firing.ts";
import type { RoomState } from "./state.ts";

export interface ComputerSeat {
  seat: Seat;
  level: BotLevel;
}

const NOBODY_ONLINE: Presence = { online: [false, false], spectators: 0 };

/** A person's id is a hash of 43 characters, so no secret gives this one. */
export function computerOccupant(level: BotLevel): Occupant {
  return { player: "computer", name: null, bot: level };
}

export function decideComputerFleet(
  rules: Rules,
  { seat, level }: ComputerSeat,
  random: Random,
): Result<PlacedFact> {
  const ships = hideFleet(level, rules, random);
  if (!ships.ok) {
    const message = "The computer finds no way to fit these ships on the board. Start a new game.";
    return refuse("bad-rules", message, { cause: "no-fit" });
  }
  return accept({ type: "placed", seat, ships: ships.value, salt: randomSalt(random) });
}

/** Null unless it is the computer's turn. */
export function computerToMove({ turn, seats }: RoomState): ComputerSeat | null {
  const level = turn === null ? null : seats[turn]?.bot;
  return turn !== null && level ? { seat: turn, level } : null;
}

/** It aims with what a spectator knows, and its aim is checked like anyone's. */
export function decideComputerShots(
  room: RoomState,
  { seat, level }: ComputerSeat,
  random: Random,
): Fact[] {
  const cells = chooseShots(
    level,
    viewOf(room, null, room.turnStartedAt, NOBODY_ONLINE),
    seat,
    random,
  );
  const fired = decideFire(room, seat, { cells });
  if (!fired.ok) throw new Error(`The computer's shot was refused: ${fired.error.code}.`);
  return fired.value;
}
