/** The commands that start and stop following a room. */
import { accept, refuse, type Result } from "../../../shared/core/result.ts";
import { readRoomCode } from "../../../shared/protocol/room-code.ts";
import type { View } from "../../../shared/protocol/view.ts";
import type { Viewer } from "../../../shared/room/disclose.ts";
import { seatOf, type RoomState } from "../../../shared/room/state.ts";
import { openRoom, planInvitation } from "../../rooms/creation.ts";
import { commandKey } from "../../rooms/log/digests.ts";
import type { LiveRoom } from "../../rooms/live-room.ts";
import { inRoom, play, type Call, type Handler } from "./call.ts";

export const create: Handler<"create"> = async (call, { id, ...options }) => {
  const { services, session } = call;
  const { player, allowance, isLoadTest } = session;
  if (player === null) return refuse("no-secret");
  return session.withPlaceFor(null, async () => {
    const plan =
      allowance.overtime() ??
      allowance.newRoom() ??
      allowance.timed(() => planInvitation(options, { player, disposable: isLoadTest }));
    if (!plan.ok) return plan;
    const key = id === undefined ? null : commandKey(player, "create", id);
    const code = await openRoom(services, plan.value, key);
    if (!code.ok) return code;
    return services.rooms.run(code.value, async (room) => {
      const state = await room.confirm();
      const seat = state && seatOf(state, player);
      return state && seat !== null ? follow(call, room, state, seat) : refuse("unavailable");
    });
  });
};

export const join: Handler<"join"> = (call, { room: code, name = null }) =>
  call.session.withPlaceFor(readRoomCode(code), () =>
    play(call, { room: code }, { type: "join", name }, ({ state, receipt }, player, room) => {
      // Whoever has just been given a seat must not be told that nothing happened.
      const refused = receipt ? null : call.session.allowance.overtime();
      return refused ?? follow(call, room, state, seatOf(state, player));
    }),
  );

export const watch: Handler<"watch"> = (call, { room: code }) =>
  call.session.withPlaceFor(readRoomCode(code), () =>
    inRoom(call, code, async (room) => {
      const state = await room.confirm();
      if (!state) return refuse("no-such-room");
      if (!state.watchable) return refuse("no-spectators");
      return call.session.allowance.overtime() ?? follow(call, room, state, null);
    }),
  );

export const leave: Handler<"leave"> = (call, { room: code }) =>
  inRoom(call, code, async (room) => {
    const exists = call.session.followed.has(room.code) || (await room.confirm()) !== null;
    room.unfollow(call.session);
    return exists ? accept({}) : refuse("no-such-room");
  });

function follow(
  { session, answer }: Call,
  room: LiveRoom,
  state: RoomState,
  viewer: Viewer,
): Result<{ view: View }> {
  // The socket may have closed while the store was answering, and nothing would remove it again.
  if (!session.isConnected) return refuse("unavailable");
  // The reply is timed too, because encoding a long game costs more than building its view.
  return session.allowance.timed(() =>
    answer(accept({ view: room.follow(state, session, viewer) })),
  );
}
