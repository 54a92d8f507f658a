/** Brings bans and announcements to the sockets that are open, and to each that connects. */
import type { Server, Socket } from "socket.io";
import type { Announcement } from "../../shared/protocol/safety.ts";
import type { Sanctions } from "../safeguards/sanctions.ts";
import type { Connection } from "./connection.ts";

const TAKEN_BACK: Announcement = { text: "", until: 0 };

export function enforceSanctions(
  io: Server,
  sanctions: Sanctions,
  connectionOf: (socket: Socket) => Connection | undefined,
): void {
  let expiry: NodeJS.Timeout | undefined;

  /** A client does not reconnect after the server has disconnected its socket. */
  function endIfBanned(socket: Socket): void {
    const connection = connectionOf(socket);
    const banned = connection && sanctions.checkBan(connection.player, connection.address);
    if (!banned) return;
    socket.emit("banned", banned.error);
    socket.disconnect();
  }

  function announce(announcement: Announcement | null): void {
    clearTimeout(expiry);
    if (announcement) expiry = setTimeout(announce, announcement.until - Date.now(), null).unref();
    const body = announcement ?? TAKEN_BACK;
    for (const socket of io.sockets.sockets.values())
      connectionOf(socket)?.send("announcement", body);
  }

  announce(sanctions.announcement);
  io.on("connection", (socket) => {
    // A ban may have come since the handshake was checked.
    endIfBanned(socket);
    const { announcement } = sanctions;
    if (announcement) socket.emit("announcement", announcement);
  });
  sanctions.onChange((changed) => {
    const kinds = new Set(changed.map(({ kind }) => kind));
    if (kinds.has("ban") || kinds.has("address-ban")) io.sockets.sockets.forEach(endIfBanned);
    if (kinds.has("announcement")) announce(sanctions.announcement);
  });
}
