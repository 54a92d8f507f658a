/** A proxy between the load tester and a real node, which can tamper with what passes. */
import { io } from "socket.io-client";
import { startSocketServer } from "../../support/socket-server.ts";

/**
 * `tamper(message, client)` gives the messages to pass on in place of one, `delay(command)` a
 * promise that holds a command back, and `rewrite(command, reply)` the reply to give.
 */
export async function startRelay(url, { tamper, delay, rewrite } = {}) {
  const { server, url: ownUrl } = await startSocketServer();
  const commands = [];
  const relay = { url: ownUrl, commands, connections: 0 };
  server.on("connection", (socket) => {
    relay.connections++;
    const { auth } = socket.handshake;
    const client = { isSpectator: !auth.secret };
    const upstream = io(url, { auth, transports: ["websocket"], forceNew: true });
    upstream.onAny((name, body) => {
      const message = { name, body };
      for (const each of tamper?.(message, client) ?? [message]) socket.emit(each.name, each.body);
    });
    socket.onAny(async (name, fields, answer) => {
      commands.push({ name, ...fields });
      await delay?.(name);
      upstream.emit(name, fields, (reply) => answer(rewrite?.(name, reply) ?? reply));
    });
    socket.on("disconnect", () => upstream.close());
  });
  return relay;
}
