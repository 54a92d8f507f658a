/** The operations of a seated player. A reply is built from the log, so a repeat gets the same one. */
import { accept, refuse, type Result } from "../../shared/core/result.ts";
import type { Cell } from "../../shared/game/cell.ts";
import type { Ship } from "../../shared/game/ship.ts";
import type { FireReply } from "../../shared/protocol/commands.ts";
import { decide, type Command } from "../../shared/room/decide.ts";
import { shipsPeekedBy } from "../../shared/room/disclose.ts";
import type { Fact } from "../../shared/room/facts.ts";
import { shotsBetween } from "../../shared/room/packed-shot.ts";
import { occupantOf, seatOf, type RoomState } from "../../shared/room/state.ts";
import { secureRandom } from "../ops/secure-random.ts";
import { inRoom } from "./access.ts";
import { commit, refresh } from "./live/commit.ts";
import type { LiveRoom } from "./live/live-room.ts";
import type { Rooms } from "./live/rooms.ts";
import type { Receipt } from "./log/room-log.ts";
import { chatLineBytes } from "./log/size.ts";
import { idempotencyKey, type Player } from "./principal.ts";

/** The room's code as it was typed, and the client's id for the command. */
export interface Target {
  room: string;
  id?: string;
}

/** Commits a player's command in the room that they named. */
export function runCommand<Reply>(
  rooms: Rooms,
  principal: Player,
  { room: code, id }: Target,
  command: Command,
  reply: (state: RoomState, receipt: Receipt | null, room: LiveRoom) => Result<Reply>,
): Promise<Result<Reply>> {
  return inRoom(rooms, principal, code, (room) =>
    commit(room, {
      key: idempotencyKey(principal, command.type, id),
      decide: (state) => decideWithinLimits(state, principal, command),
      reply: (state, receipt) => reply(state, receipt, room),
    }),
  );
}

export function fire(
  rooms: Rooms,
  principal: Player,
  fields: Target & { cells: Cell[]; after?: number },
): Promise<Result<FireReply>> {
  const command = { type: "fire", cells: fields.cells, after: fields.after } as const;
  return runCommand(rooms, principal, fields, command, (state, receipt) => {
    const seat = seatOf(state, principal.player);
    if (seat === null || !receipt) return refuse("unavailable");
    const shots = shotsBetween(occupantOf(state, seat).shots, receipt.firstSeq, receipt.lastSeq);
    return accept({ seq: receipt.lastSeq, results: shots.map((shot) => shot.result) });
  });
}

export function resign(rooms: Rooms, principal: Player, target: Target): Promise<Result<object>> {
  return runCommand(rooms, principal, target, { type: "resign" }, () => accept({}));
}

export function unseat(rooms: Rooms, principal: Player, target: Target): Promise<Result<object>> {
  return runCommand(rooms, principal, target, { type: "unseat" }, () => accept({}));
}

export function peek(
  rooms: Rooms,
  principal: Player,
  target: Target,
): Promise<Result<{ ships: Ship[] }>> {
  return runCommand(rooms, principal, target, { type: "peek" }, (state) => {
    const ships = shipsPeekedBy(state, principal.player);
    return ships ? accept({ ships }) : refuse("unavailable");
  });
}

export async function chat(
  rooms: Rooms,
  principal: Player,
  fields: Target & { text: string },
): Promise<Result<object>> {
  if (!rooms.context.settings.chat) {
    return refuse("not-allowed", "This server has no chat.", { cause: "chat-off" });
  }
  const { sanctions, restrictions } = rooms.context.safeguards;
  const { player } = principal;
  return (
    sanctions.checkMute(player) ??
    inRoom(rooms, principal, fields.room, async (room) => {
      const state = room.state ?? (await refresh(room));
      const other = state?.seats.find((each) => each?.bot === null && each.player !== player);
      const isBlocked =
        !state?.disposable && (await restrictions.hasBlocked(other?.player, player));
      const command = { type: "chat", text: fields.text, isBlocked } as const;
      return commit(room, {
        key: idempotencyKey(principal, command.type, fields.id),
        decide: (latest) => decideWithinLimits(latest, principal, command),
        reply: () => accept({}),
      });
    })
  );
}

function decideWithinLimits(
  state: RoomState,
  { player, limiter }: Player,
  command: Command,
): Result<Fact[]> {
  const decision = decide(state, player, command, secureRandom);
  // A room is charged for everything else when it is opened.
  if (command.type !== "chat" || !decision.ok) return decision;
  return limiter.chargeStorage(chatLineBytes(command.text)) ?? decision;
}
