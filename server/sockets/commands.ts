/** The operation that each socket command calls, and the shape of its reply. */
import { accept, type Result } from "../../shared/core/result.ts";
import { missedOf, type Since } from "../../shared/protocol/catch-up.ts";
import { readRoomCode } from "../../shared/protocol/room-code.ts";
import type { View } from "../../shared/protocol/view.ts";
import { createChallenge } from "../matchmaking/challenges.ts";
import type { Respond } from "../rooms/access.ts";
import { claim } from "../rooms/claim.ts";
import { createRoom } from "../rooms/create.ts";
import { joinRoom, leaveRoom, previewRoom, watchRoom } from "../rooms/follow.ts";
import { place } from "../rooms/place.ts";
import { chat, fire, peek, resign, unseat } from "../rooms/play.ts";
import { readRecord } from "../rooms/record.ts";
import { offerRematch, withdrawRematch } from "../rooms/rematch.ts";
import { forPlayers, type Call, type Handler } from "./handler.ts";
import { SAFETY_HANDLERS } from "./safety-commands.ts";
import { placementOf, type KnownCommand } from "./schemas.ts";
import { TOURNAMENT_HANDLERS } from "./tournament-commands.ts";

export const HANDLERS: { [Name in KnownCommand]: Handler<Name> } = {
  create: forPlayers<"create">((call, fields) =>
    following(call, {}, (respond) => {
      const { challenge } = fields;
      return challenge === undefined
        ? createRoom(call.rooms, call.principal, fields, respond)
        : createChallenge(call, call.principal, { ...fields, challenge }, respond);
    }),
  ),
  join: forPlayers<"join">((call, fields) =>
    following(call, fields, (respond) => joinRoom(call.rooms, call.principal, fields, respond)),
  ),
  watch: (call, fields) =>
    following(call, fields, (respond) =>
      watchRoom(call.rooms, call.principal, fields.room, respond),
    ),
  async preview({ rooms, principal, reply }, { room }) {
    const seen = await previewRoom(rooms, principal, room, (view) => reply(accept({ view })));
    return seen.ok ? accept({ view: seen.value }) : seen;
  },
  leave: ({ rooms, principal }, { room }) => leaveRoom(rooms, principal, room),
  place: forPlayers<"place">(async ({ rooms, principal }, fields) => {
    const placement = placementOf(fields);
    return placement.ok
      ? place(rooms, principal, { ...fields, placement: placement.value })
      : placement;
  }),
  fire: forPlayers<"fire">(({ rooms, principal }, fields) => fire(rooms, principal, fields)),
  resign: forPlayers<"resign">(({ rooms, principal }, fields) => resign(rooms, principal, fields)),
  chat: forPlayers<"chat">(({ rooms, principal }, fields) => chat(rooms, principal, fields)),
  peek: forPlayers<"peek">(({ rooms, principal }, fields) => peek(rooms, principal, fields)),
  claim: forPlayers<"claim">(({ rooms, principal }, fields) => claim(rooms, principal, fields)),
  unseat: forPlayers<"unseat">(({ rooms, principal }, fields) => unseat(rooms, principal, fields)),
  rematch: forPlayers<"rematch">(({ rooms, principal }, fields) =>
    (fields.withdraw ? withdrawRematch : offerRematch)(rooms, principal, fields),
  ),
  async record({ rooms, principal, reply }, { room }) {
    const read = await readRecord(rooms, principal, room, (record) => reply(accept({ record })));
    return read.ok ? accept({ record: read.value }) : read;
  },
  queue: forPlayers<"queue">(({ quickMatch, principal }, fields) =>
    quickMatch.queue(principal, fields),
  ),
  unqueue: forPlayers<"unqueue">(({ quickMatch, principal }, { ticket }) =>
    quickMatch.unqueue(principal, ticket),
  ),
  ping: ({ rooms }) => Promise.resolve(accept({ now: rooms.context.clock.now() })),
  ...SAFETY_HANDLERS,
  ...TOURNAMENT_HANDLERS,
};

/** Runs an operation that starts following a room: the one that was typed, or else a new one. */
async function following(
  { connection, reply }: Call,
  { room, since }: { room?: string; since?: Since },
  operation: (respond: Respond<View>) => Promise<Result<View>>,
): Promise<Result<{ view: View }>> {
  const code = room === undefined ? null : readRoomCode(room);
  const respond: Respond<View> = (view) => reply(accept(missedOf(view, since)));
  const followed = await connection.reserveRoom(code, () => operation(respond));
  return followed.ok ? accept({ view: followed.value }) : followed;
}
