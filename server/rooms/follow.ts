/** The operations that give a view of a room, and start or stop following it. */
import { accept, refuse, type Refused, type Result } from "../../shared/core/result.ts";
import type { View } from "../../shared/protocol/view.ts";
import { previewOf, type Viewer } from "../../shared/room/disclose.ts";
import type { Fact } from "../../shared/room/facts.ts";
import { isAccount } from "../../shared/room/player-id.ts";
import { decideJoin } from "../../shared/room/seating.ts";
import { seatOf, type RoomState } from "../../shared/room/state.ts";
import { inRoom, seatOfPrincipal, type Respond } from "./access.ts";
import { archivedView, orArchived } from "./archived.ts";
import { censorSeats } from "./live/censor.ts";
import { commit, refresh } from "./live/commit.ts";
import { mayStillView } from "./live/followers.ts";
import type { LiveRoom } from "./live/live-room.ts";
import type { Rooms } from "./live/rooms.ts";
import type { Player, Principal } from "./principal.ts";
import { settle, show, type Deferred } from "./show.ts";

/** Takes the free seat, or returns to the player's own. */
export function joinRoom(
  rooms: Rooms,
  principal: Player,
  { room: code, name }: { room: string; name?: string },
  respond?: Respond<View>,
): Promise<Result<View>> {
  const { player, accountName } = principal;
  const decide = (state: RoomState): Result<Fact[]> =>
    decideJoin(state, player, accountName ?? name ?? null);
  const live = settle(
    inRoom(rooms, principal, code, async (room) => {
      const refused = isAccount(player) ? await registerSeat(room, player, decide) : null;
      if (refused) return refused;
      const reply = (state: RoomState): Deferred<View> =>
        follow(room, state, principal, seatOf(state, player), respond);
      return commit(room, { key: null, decide, reply });
    }),
  );
  const ownSeat = (state: RoomState): Result<Viewer> => {
    const seat = seatOf(state, player);
    return seat === null ? refuse("room-full") : accept(seat);
  };
  return orArchived(rooms, principal, { room: code, live }, archivedView(rooms, ownSeat, respond));
}

/** An account that returns to its seat needs no database. */
async function registerSeat(
  room: LiveRoom,
  player: string,
  decide: (state: RoomState) => Result<Fact[]>,
): Promise<Refused | null> {
  const state = await refresh(room);
  if (!state) return refuse("no-such-room");
  const decision = decide(state);
  if (!decision.ok) return decision;
  if (decision.value.length === 0) return null;
  return (await room.context.registry?.register(room.code, state, [{ player }])) ?? null;
}

/** Gives the spectator's view, even to a player of the room. */
export function watchRoom(
  rooms: Rooms,
  principal: Principal,
  code: string,
  respond?: Respond<View>,
): Promise<Result<View>> {
  const live = settle(
    inRoom(rooms, principal, code, async (room) => {
      const state = await refresh(room);
      if (!state) return refuse("no-such-room");
      if (!state.watchable) return refuse("no-spectators");
      return follow(room, state, principal, null, respond);
    }),
  );
  return orArchived(
    rooms,
    principal,
    { room: code, live },
    archivedView(rooms, asSpectator, respond),
  );
}

/** Gives the principal's own view, or else a stranger's, without taking a seat or following. */
export function previewRoom(
  rooms: Rooms,
  principal: Principal,
  code: string,
  respond?: Respond<View>,
): Promise<Result<View>> {
  const live = settle(
    inRoom(rooms, principal, code, async (room) => {
      const state = await refresh(room);
      if (!state) return refuse("no-such-room");
      return show(room, state, principal, (latest) => {
        const seat = seatOfPrincipal(latest, principal);
        const seen = previewOf(latest, seat, room.now(), room.presenceIn(latest));
        if (!seen) return refuse("no-spectators");
        const view = censorSeats(rooms.context.safeguards, latest, seen);
        respond?.(view);
        return accept(view);
      });
    }),
  );
  const viewerIn = (state: RoomState): Result<Viewer> => {
    const seat = seatOfPrincipal(state, principal);
    return seat === null ? asSpectator(state) : accept(seat);
  };
  return orArchived(rooms, principal, { room: code, live }, archivedView(rooms, viewerIn, respond));
}

function asSpectator({ watchable }: RoomState): Result<Viewer> {
  return watchable ? accept(null) : refuse("no-spectators");
}

/** Stops following. A seat is kept. */
export function leaveRoom(
  rooms: Rooms,
  principal: Principal,
  code: string,
): Promise<Result<object>> {
  return inRoom(rooms, principal, code, async (room) => {
    const { connection } = principal;
    for (const request of room.viewRequests) {
      if (request.connection === connection) request.connection = null;
    }
    if (connection?.follows(room.code)) room.followers.remove(connection);
    else if (!(await refresh(room))) return refuse("no-such-room");
    return accept({});
  });
}

/** Gives a view, from which the principal's connection follows the room. Call it within a job. */
export function follow(
  room: LiveRoom,
  state: RoomState,
  principal: Principal,
  viewer: Viewer,
  respond?: Respond<View>,
): Deferred<View> {
  return show(room, state, principal, (latest, connection) => {
    const role = { player: principal.player, viewer };
    // While the view waited, the connection may have closed, and nothing would remove it again.
    // A failover may have given the seat to another player.
    if (connection?.isOpen === false || !mayStillView(latest, role)) return refuse("unavailable");
    if (connection) room.followers.add(connection, role);
    const view = room.viewOf(latest, viewer);
    respond?.(view);
    return accept(view);
  });
}
