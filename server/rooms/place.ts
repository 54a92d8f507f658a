/** Places a fleet. One that may take long to draw or read is made in the work queue. */
import { accept, refuse, type Result } from "../../shared/core/result.ts";
import { readFleetFile } from "../../shared/fleet-files/read.ts";
import { checkFleet } from "../../shared/game/fleet.ts";
import { isQuickToDraw, randomFleet } from "../../shared/game/placement.ts";
import type { Rules } from "../../shared/game/rules.ts";
import type { Ship } from "../../shared/game/ship.ts";
import type { Placement } from "../../shared/protocol/commands.ts";
import { decide } from "../../shared/room/decide.ts";
import { shipsSeenBy } from "../../shared/room/disclose.ts";
import type { Fact } from "../../shared/room/facts.ts";
import type { ReadPlacement } from "../../shared/room/seating.ts";
import { seatOf, type RoomState } from "../../shared/room/state.ts";
import { inOneStep } from "../limits/work-queue.ts";
import { secureRandom } from "../ops/secure-random.ts";
import { inRoom } from "./access.ts";
import { commit } from "./live/commit.ts";
import type { LiveRoom } from "./live/live-room.ts";
import type { Rooms } from "./live/rooms.ts";
import { handleFailure } from "./live/run-job.ts";
import type { Target } from "./play.ts";
import { idempotencyKey, type Player } from "./principal.ts";
import { settle, type Deferred } from "./show.ts";

interface Placed {
  ships: Ship[];
}

export function place(
  rooms: Rooms,
  principal: Player,
  fields: Target & { placement: Placement },
): Promise<Result<Placed>> {
  const { player, limiter } = principal;
  const { placement } = fields;
  let making: Promise<Result<Ship[]>> | undefined;
  let made: Result<Ship[]> | undefined;

  /** No facts while the fleet waits for its turn. */
  function decideOrWait(room: LiveRoom, state: RoomState): Result<Fact[]> {
    const decideOn = (chosen: ReadPlacement): Result<Fact[]> =>
      decide(state, player, { type: "place", placement: chosen }, secureRandom);
    const isQuick = "ships" in placement || ("random" in placement && isQuickToDraw(state.rules));
    if (isQuick) return decideOn(placement);
    // The fleet is checked last, so any other refusal would hold for every fleet.
    const trial = decideOn({ ships: [] });
    if (!trial.ok && trial.error.code !== "bad-fleet") return trial;
    const steps = inOneStep(() => (made = fleetFrom(placement, state.rules)));
    making ??= rooms.context.work
      .run(limiter, steps)
      .catch((error: unknown) => handleFailure(room, error));
    // An idle queue has made it by now, and the command keeps its place among the room's others.
    return made?.ok ? decideOn({ ships: made.value }) : (made ?? accept([]));
  }

  async function placeWhenMade(fleet: Promise<Result<Ship[]>>): Promise<Result<Placed>> {
    const ships = await fleet;
    if (!ships.ok) return ships;
    return place(rooms, principal, { ...fields, placement: { ships: ships.value } });
  }

  return settle(
    inRoom(rooms, principal, fields.room, (room) =>
      commit(room, {
        key: idempotencyKey(principal, "place", fields.id),
        decide: (state) => decideOrWait(room, state),
        reply(state, receipt): Deferred<Placed> {
          if (!receipt && making) return accept(placeWhenMade(making));
          const seat = seatOf(state, player);
          const ships = seat === null ? null : shipsSeenBy(state, seat, seat);
          return accept(ships ? accept({ ships }) : refuse("unavailable"));
        },
      }),
    ),
  );
}

export function fleetFrom(placement: Placement, rules: Rules): Result<Ship[]> {
  if ("random" in placement) return randomFleet(rules, secureRandom);
  if ("ships" in placement) return checkFleet(placement.ships, rules);
  const file = readFleetFile(placement.file, rules);
  return file.ok ? checkFleet(file.value.ships, rules) : file;
}
