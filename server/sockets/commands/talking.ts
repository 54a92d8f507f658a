/** The commands around a game: chat, a rematch, and its record. */
import { accept, refuse } from "../../../shared/core/result.ts";
import { decide } from "../../../shared/room/decide.ts";
import { seatOf } from "../../../shared/room/state.ts";
import { planRematch, settlesRematch } from "../../../shared/room/rematch.ts";
import { secureRandom } from "../../rooms/secure-random.ts";
import { openRoom, withComputerFleet } from "../../rooms/creation.ts";
import { readEndedLog, recordOf } from "../../rooms/record.ts";
import { inRoom, play, type Handler } from "./call.ts";

export const chat: Handler<"chat"> = async (call, fields) => {
  if (!call.services.settings.chat) return refuse("not-allowed", "This server has no chat.");
  return play(call, fields, { type: "chat", text: fields.text }, () => accept({}));
};

/** It needs no `id`, since a second request changes nothing. */
export const rematch: Handler<"rematch"> = async (call, { room: code }) => {
  const { player, allowance } = call.session;
  if (player === null) return refuse("no-secret");
  return inRoom(call, code, async (room) => {
    let next: string | null = null;
    for (;;) {
      const outcome = await room.commit(null, (state) => {
        const seat = seatOf(state, player);
        const lacksRoom = next === null && seat !== null && settlesRematch(state, seat);
        return lacksRoom
          ? accept([])
          : decide(state, player, { type: "rematch", next }, secureRandom);
      });
      if (!outcome.ok) return outcome;
      const { state } = outcome.value;
      const seat = seatOf(state, player);
      if (next !== null || seat === null || !settlesRematch(state, seat)) return accept({});
      const hasComputer = state.seats.some((occupant) => occupant?.bot);
      const plan =
        (hasComputer ? allowance.overtime() : null) ??
        allowance.newRoom() ??
        allowance.timed(() => withComputerFleet(planRematch(state)));
      // The room is opened before it is announced, so a crash in between breaks no link.
      const opened = plan.ok ? await openRoom(call.services, plan.value, room.code) : plan;
      if (!opened.ok) return opened;
      next = opened.value;
    }
  });
};

export const record: Handler<"record"> = (call, { room: code }) =>
  inRoom(call, code, async (room) => {
    const { player, allowance } = call.session;
    const state = await room.confirm();
    if (!state) return refuse("no-such-room");
    const isSeated = player !== null && seatOf(state, player) !== null;
    if (!state.watchable && !isSeated) return refuse("no-spectators");
    const refused = allowance.overtime();
    if (refused) return refused;
    const log = await readEndedLog(call.services.logs, state);
    return allowance.timed(() => {
      const made = recordOf(room.code, log);
      return made.ok ? call.answer(accept({ record: made.value })) : made;
    });
  });
