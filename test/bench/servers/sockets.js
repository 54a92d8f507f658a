/** What the two plain socket.io servers share: the listener, and frames shaped like ours. */
import { randomBytes } from "node:crypto";
import { createServer } from "node:http";
import { Server } from "socket.io";

export function listen(options = {}) {
  const http = createServer();
  const port = Number(process.argv[2]);
  http.listen(port, "127.0.0.1", () => console.log(`Local: ${port}`));
  return new Server(http, { serveClient: false, ...options });
}

export const newRoomCode = () => randomBytes(6).toString("base64url");

export function shotEvent(room, seq, seat, { row, col }, turn) {
  return {
    room,
    seq,
    at: Date.now(),
    seat,
    row,
    col,
    auto: false,
    turn,
    shotsDue: 1,
    deadline: null,
  };
}
