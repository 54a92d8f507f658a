/** A TCP proxy on loopback. Its caller sees each chunk, and may drop a reply. */
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { freePort } from "../../support/processes.ts";

/** `route` sets a new connection's `port`, and may set `onRequest` and `forwardsReply`. */
export async function startTcpProxy(route) {
  const connections = new Set();
  const server = createServer({ noDelay: true }, (client) => {
    const connection = { cut: () => client.destroy(), onRequest() {}, forwardsReply: () => true };
    route(connection);
    connections.add(connection);
    const upstream = connect({ host: "127.0.0.1", port: connection.port, noDelay: true });
    client.on("data", (chunk) => {
      upstream.write(chunk);
      connection.onRequest(chunk);
    });
    upstream.on("data", (chunk) => connection.forwardsReply(chunk) && client.write(chunk));
    client.on("error", () => undefined);
    upstream.on("error", () => undefined);
    // Ended, not destroyed, so that what was already passed on still arrives.
    upstream.on("close", () => client.end());
    client.on("close", () => {
      connections.delete(connection);
      upstream.end();
    });
  });
  const port = await freePort();
  await once(server.listen(port, "127.0.0.1"), "listening");

  function stop() {
    server.close();
    for (const connection of connections) connection.cut();
  }
  return { port, connections, stop };
}
