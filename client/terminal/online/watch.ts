/** Follows a room as a spectator. */
import { accountApi, type Room } from "../../sdk/index.ts";
import { Failure, USAGE_STATUS } from "../failure.ts";
import { readAddress } from "./address.ts";
import { runSession, type SessionRoom } from "./session.ts";
import { withClient } from "./with-client.ts";
import { REMATCH_GREETING } from "./wording.ts";

export async function watch(url: string): Promise<void> {
  const { origin, code } = readAddress(url);
  if (code === null) {
    const message = `${url} names no room. Give a room's link or code.`;
    throw new Failure(message, { status: USAGE_STATUS });
  }
  const api = accountApi(origin);
  const sessionRoomOf = (room: Room, greeting: string[]): SessionRoom => {
    return { room, api, links: null, greeting, notes: [], onLeave: () => Promise.resolve([]) };
  };
  await withClient(
    { origin },
    (client) => client.watch(code),
    (client, room) =>
      runSession(client, sessionRoomOf(room, []), async (next) =>
        sessionRoomOf(await client.watch(next), [REMATCH_GREETING]),
      ),
  );
}
