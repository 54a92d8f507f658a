/** Opens rooms, in steps that can be repeated after a crash without opening a second one. */
import { hidesFleet, PUBLIC_TURN_SECONDS, resolveRules } from "../../shared/game/rules.ts";
import { bySeat, SEATS } from "../../shared/game/seat.ts";
import type { CreateOptions } from "../../shared/protocol/commands.ts";
import { accept, refuse, type Result } from "../../shared/core/result.ts";
import { randomRoomCode } from "../../shared/protocol/room-code.ts";
import { computerOccupant, decideComputerFleet } from "../../shared/room/computer.ts";
import type { Occupant, Opening, PlacedFact } from "../../shared/room/facts.ts";
import { openingFacts } from "../../shared/room/seating.ts";
import type { RoomState } from "../../shared/room/state.ts";
import type { Logs } from "../store/store.ts";
import { secureRandom } from "./secure-random.ts";
import { DAY_MS, DISPOSABLE_MS } from "./retention.ts";
import type { Rooms } from "./rooms.ts";

const MOST_DRAWS = 5;

export interface RoomPlan {
  opening: Opening;
  occupants: readonly [Occupant | null, Occupant | null];
  /** The computer's fleet, if it hides one. */
  placed?: PlacedFact;
}

export function planInvitation(
  { rules: request, name, seat = 0, opponent, listed = false, watchable = true }: CreateOptions,
  { player, disposable }: { player: string; disposable: boolean },
): Result<RoomPlan> {
  const resolved = resolveRules(request);
  if (!resolved.ok) return resolved;
  const turnSeconds = resolved.value.turnSeconds ?? (listed ? PUBLIC_TURN_SECONDS : null);
  const rules = { ...resolved.value, turnSeconds };
  const other = opponent ? computerOccupant(opponent) : null;
  return withComputerFleet({
    opening: { rules, origin: "invitation", listed, watchable, previous: null, disposable },
    occupants: bySeat((each) =>
      each === seat ? { player, name: name ?? null, bot: null } : other,
    ),
  });
}

/** A dense fleet takes long to draw, so charge this to whoever asked for the room. */
export function withComputerFleet(plan: RoomPlan): Result<RoomPlan> {
  const { rules } = plan.opening;
  for (const seat of SEATS) {
    const level = plan.occupants[seat]?.bot;
    if (!level || !hidesFleet(rules, seat)) continue;
    const placed = decideComputerFleet(rules, { seat, level }, secureRandom);
    return placed.ok ? accept({ ...plan, placed: placed.value }) : placed;
  }
  return accept(plan);
}

/** Gives the room's code. With a `key`, every call gives the room that the first one opened. */
export async function openRoom(
  { rooms, logs }: { rooms: Rooms; logs: Logs },
  plan: RoomPlan,
  key: string | null,
): Promise<Result<string>> {
  const facts = openingFacts(plan.opening, plan.occupants, plan.placed);
  const ttlMs = plan.opening.disposable ? DISPOSABLE_MS : DAY_MS;
  // A code is drawn again only if it is another room's, which one draw in a million may be.
  for (let draw = 0; draw < MOST_DRAWS; draw++) {
    const drawn = randomRoomCode(secureRandom);
    const code = key === null ? drawn : await logs.reserveCode(`${key}${draw || ""}`, drawn, ttlMs);
    const opened = await rooms.run(code, async (room) => {
      return accept(await room.open(plan.opening, facts));
    });
    if (!opened.ok) return opened;
    if (opened.value && seatsAnyOf(opened.value, plan)) return accept(code);
  }
  return refuse("unavailable");
}

function seatsAnyOf({ seats }: RoomState, { occupants }: RoomPlan): boolean {
  return occupants.some((planned) => {
    return planned?.bot === null && seats.some((seated) => seated?.player === planned.player);
  });
}
