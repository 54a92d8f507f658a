/** A socket.io server on loopback that knows no game, and is closed when the test ends. */
import { once } from "node:events";
import { createServer } from "node:http";
import { Server } from "socket.io";
import { onTestFinished } from "vitest";

export async function startSocketServer(options = {}) {
  const http = createServer().listen(0, "127.0.0.1");
  await once(http, "listening");
  const server = new Server(http, options);
  onTestFinished(() => server.close());
  return { server, url: `http://127.0.0.1:${http.address().port}` };
}
