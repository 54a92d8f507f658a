/** What a room is opened from. */
import { accept, type Result } from "../core/result.ts";
import type { Random } from "../game/random.ts";
import { hidesFleet } from "../game/rules.ts";
import { SEATS } from "../game/seat.ts";
import { decideComputerFleet } from "./computer.ts";
import type { Occupant, Opening, PlacedFact } from "./facts.ts";

export interface RoomPlan {
  opening: Opening;
  occupants: readonly [Occupant | null, Occupant | null];
  /** The computer's fleet, if it hides one. */
  placed?: PlacedFact;
}

/** A dense fleet takes long to draw, so a server runs this in its work queue. */
export function withComputerFleet(plan: RoomPlan, random: Random): Result<RoomPlan> {
  const { rules } = plan.opening;
  for (const seat of SEATS) {
    const level = plan.occupants[seat]?.bot;
    if (!level || !hidesFleet(rules, seat)) continue;
    const placed = decideComputerFleet(rules, { seat, level }, random);
    return placed.ok ? accept({ ...plan, placed: placed.value }) : placed;
  }
  return accept(plan);
}
