/** Opens a room from a plan, in steps that can be repeated after a crash without opening a second. */
import { accept, refuse, type Result } from "../../shared/core/result.ts";
import { randomRoomCode } from "../../shared/protocol/room-code.ts";
import type { RoomPlan } from "../../shared/room/plan.ts";
import { openingFacts } from "../../shared/room/seating.ts";
import type { RoomState } from "../../shared/room/state.ts";
import { noDatabase } from "../database/no-database.ts";
import { secureRandom } from "../ops/secure-random.ts";
import { writeOpening } from "./live/commit.ts";
import { needsRegistry } from "./live/registry.ts";
import type { Rooms } from "./live/rooms.ts";
import { DAY_MS, DISPOSABLE_MS } from "./log/retention.ts";

const MAX_CODE_DRAWS = 5;

export type { RoomPlan };

/** Gives the room's code. With an idempotency key, every call gives the room that the first opened. */
export async function openRoom(
  rooms: Rooms,
  plan: RoomPlan,
  key: string | null,
): Promise<Result<string>> {
  const { logs } = rooms.context.store;
  const ttlMs = plan.opening.disposable ? DISPOSABLE_MS : DAY_MS;
  // A code is drawn again only if it is another room's, which one draw in a million may be.
  for (let draw = 0; draw < MAX_CODE_DRAWS; draw++) {
    const drawn = randomRoomCode(secureRandom);
    const code = key === null ? drawn : await logs.reserveCode(`${key}${draw || ""}`, drawn, ttlMs);
    const opened = await openRoomAt(rooms, plan, code);
    if (!opened.ok) return opened;
    if (opened.value) return accept(code);
  }
  return refuse("unavailable");
}

/** False if that code is another room's. */
export async function openRoomAt(
  rooms: Rooms,
  plan: RoomPlan,
  code: string,
): Promise<Result<boolean>> {
  const { opening, occupants, placed } = plan;
  if (needsRegistry(opening, occupants)) {
    const { registry } = rooms.context;
    const refused = registry ? await registry.register(code, opening, occupants) : noDatabase();
    if (refused) return refused;
  }
  return rooms.run(code, async (room) => {
    const state = await writeOpening(room, opening, openingFacts(opening, occupants, placed));
    return accept(state !== null && seatsPlannedPlayer(state, plan));
  });
}

function seatsPlannedPlayer({ seats }: RoomState, { occupants }: RoomPlan): boolean {
  return occupants.some((planned) => {
    return planned?.bot === null && seats.some((seated) => seated?.player === planned.player);
  });
}
