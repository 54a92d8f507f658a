/** Challenges: invitations whose free seat is kept for one account. Joining accepts, resigning cancels. */
import { accept, refuse, type Result } from "../../shared/core/result.ts";
import type { CreateOptions } from "../../shared/protocol/commands.ts";
import type { View } from "../../shared/protocol/view.ts";
import { isAccount } from "../../shared/room/player-id.ts";
import { decideDecline } from "../../shared/room/reseat.ts";
import { findAccount, noSuchPlayer } from "../accounts/names.ts";
import type { Database } from "../database/database.ts";
import { noDatabase } from "../database/no-database.ts";
import { inRoom, type Respond } from "../rooms/access.ts";
import { createRoom } from "../rooms/create.ts";
import { commit } from "../rooms/live/commit.ts";
import type { Rooms } from "../rooms/live/rooms.ts";
import type { Player } from "../rooms/principal.ts";

export async function createChallenge(
  { rooms, database }: { rooms: Rooms; database: Database | undefined },
  principal: Player,
  { challenge: name, ...options }: CreateOptions & { id?: string; challenge: string },
  respond?: Respond<View>,
): Promise<Result<View>> {
  if (!database) return noDatabase();
  if (!isAccount(principal.player)) return refuse("not-signed-in");
  if (options.opponent) {
    const message = 'Give either "challenge" or "opponent".';
    return refuse("bad-request", message, { field: "challenge" });
  }
  const challenged = (await findAccount(database, name))?.id;
  if (challenged === undefined) return noSuchPlayer();
  if (challenged === principal.player) {
    return refuse("not-allowed", "You cannot challenge yourself.", { cause: "own-opponent" });
  }
  const created = await createRoom(rooms, principal, { ...options, challenged }, respond);
  if (created.ok) rooms.context.registry?.notify(created.value.room);
  return created;
}

export async function declineChallenge(
  rooms: Rooms,
  principal: Player,
  code: string,
): Promise<Result<object>> {
  const declined = await inRoom(rooms, principal, code, (room) =>
    commit(room, {
      key: null,
      decide: (state) => decideDecline(state, principal.player),
      reply: () => accept({ room: room.code }),
    }),
  );
  if (!declined.ok) return declined;
  rooms.context.registry?.notify(declined.value.room);
  return accept({});
}
