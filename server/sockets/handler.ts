/** What a socket command's handler is. */
import { refuse, type Result } from "../../shared/core/result.ts";
import type { ReplyOf } from "../../shared/protocol/commands.ts";
import type { Database } from "../database/database.ts";
import type { QuickMatch } from "../matchmaking/quick-match.ts";
import type { ModerationContext } from "../moderation/context.ts";
import type { Rooms } from "../rooms/live/rooms.ts";
import { isPlayer, type Player, type Principal } from "../rooms/principal.ts";
import type { Tournaments } from "../tournaments/tournaments.ts";
import type { Connection } from "./connection.ts";
import type { Fields, KnownCommand } from "./schemas.ts";

/** What a handler is given besides its command's fields. */
export interface Call<Caller extends Principal = Principal> {
  rooms: Rooms;
  quickMatch: QuickMatch;
  database: Database | undefined;
  tournaments: Tournaments | undefined;
  moderation: ModerationContext | undefined;
  connection: Connection;
  principal: Caller;
  /** Sends the reply at once, ahead of the room's next event. A command's first reply counts. */
  reply: (result: Result<object>) => void;
}

export type Handler<Name extends KnownCommand, Caller extends Principal = Principal> = (
  call: Call<Caller>,
  fields: Fields<Name>,
) => Promise<Result<ReplyOf<Name>>>;

export function forPlayers<Name extends KnownCommand>(
  handle: Handler<Name, Player>,
): Handler<Name> {
  return (call, fields) =>
    isPlayer(call.principal)
      ? handle(call as Call<Player>, fields)
      : Promise.resolve(refuse("no-secret"));
}
