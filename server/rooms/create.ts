/** Creates an invitation, or a game against the computer. */
import { refuse, type Result } from "../../shared/core/result.ts";
import { resolveRules } from "../../shared/game/resolve-rules.ts";
import { PUBLIC_TURN_SECONDS } from "../../shared/game/rules.ts";
import { bySeat } from "../../shared/game/seat.ts";
import type { CreateOptions } from "../../shared/protocol/commands.ts";
import type { View } from "../../shared/protocol/view.ts";
import { computerOccupant } from "../../shared/room/computer.ts";
import { withComputerFleet, type RoomPlan } from "../../shared/room/plan.ts";
import { withWaitForBoth } from "../../shared/room/seating.ts";
import { seatOf } from "../../shared/room/state.ts";
import { noDatabase } from "../database/no-database.ts";
import { inOneStep } from "../limits/work-queue.ts";
import { secureRandom } from "../ops/secure-random.ts";
import type { Respond } from "./access.ts";
import { follow } from "./follow.ts";
import { refresh } from "./live/commit.ts";
import type { Rooms } from "./live/rooms.ts";
import { maxRoomBytes } from "./log/size.ts";
import { openRoom } from "./open.ts";
import { idempotencyKey, type Player } from "./principal.ts";
import { checkRated } from "./rated.ts";
import { settle } from "./show.ts";

/** `challenged` is the id of the account for which the free seat is kept. */
type Invitation = Omit<CreateOptions, "challenge"> & { challenged?: string };

export async function createRoom(
  rooms: Rooms,
  principal: Player,
  { id, ...options }: Invitation & { id?: string },
  respond?: Respond<View>,
): Promise<Result<View>> {
  const { player, limiter } = principal;
  if (options.rated && !rooms.context.registry) return noDatabase();
  const listed = options.listed && rooms.context.settings.lobby;
  const planning = inOneStep(() => planInvitation({ ...options, listed }, principal));
  const plan = limiter.chargeNewRoom() ?? (await rooms.context.work.run(limiter, planning));
  if (!plan.ok) return plan;
  const code = await openRoom(rooms, plan.value, idempotencyKey(principal, "create", id));
  if (!code.ok) return code;
  return settle(
    rooms.run(code.value, async (room) => {
      room.address = limiter.address;
      const state = await refresh(room);
      const seat = state && seatOf(state, player);
      if (!state || seat === null) return refuse("unavailable");
      return follow(room, state, principal, seat, respond);
    }),
  );
}

function planInvitation(
  options: Invitation,
  { player, accountName, limiter, isLoadTest: disposable }: Player,
): Result<RoomPlan> {
  const { name, opponent, listed = false, watchable = true, waitForBoth } = options;
  const { rated, challenged } = options;
  const seat = rated ? secureRandom(2) : (options.seat ?? 0);
  const resolved = resolveRules(options.rules);
  if (!resolved.ok) return resolved;
  const turnSeconds = resolved.value.turnSeconds ?? (listed || rated ? PUBLIC_TURN_SECONDS : null);
  const rules = { ...resolved.value, turnSeconds };
  const refused =
    (rated ? checkRated(player, rules, options) : null) ??
    limiter.chargeStorage(maxRoomBytes(rules));
  if (refused) return refused;
  const creator = { player, name: accountName ?? name ?? null, bot: null };
  const other = opponent ? computerOccupant(opponent) : null;
  const occupants = bySeat((each) => (each === seat ? creator : other));
  const opening = {
    rules,
    origin: "invitation",
    listed,
    watchable,
    previous: null,
    disposable,
    ...(rated && { rated }),
    ...(options.chat === false && { noChat: true as const }),
    ...(challenged !== undefined && { challenge: challenged }),
  } as const;
  return withComputerFleet(
    { opening: waitForBoth ? withWaitForBoth(opening, occupants) : opening, occupants },
    secureRandom,
  );
}
