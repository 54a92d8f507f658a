/** The HTTP server, and how long and how much it holds for a client that does not read. */
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { Socket } from "node:net";
import { requestClassUpgradingAt } from "./upgrades.ts";

/** Longer than a proxy keeps an idle connection, so that it never reuses one that is closing. */
const KEEP_ALIVE_MS = 65_000;
/**
 * Longer than a long poll can wait. Node lets a reply go on if any of it left in this time, so one
 * that is not read ends within twice as long. A WebSocket is exempt.
 */
export const STALLED_MS = 30_000;
/** Node answers all pipelined requests at once, and holds the replies until the first is read. */
const MAX_PIPELINED_REQUESTS = 16;

export function createHttpServer(webSocketPath: string): Server {
  const IncomingMessage = requestClassUpgradingAt(webSocketPath);
  return createServer({ keepAliveTimeout: KEEP_ALIVE_MS, IncomingMessage }).setTimeout(STALLED_MS);
}

/** Call it after socket.io has attached, which hides its own requests from earlier listeners. */
export function limitPipelining(http: Server): void {
  const unanswered = new WeakMap<Socket, number>();
  http.prependListener("request", ({ socket }: IncomingMessage, response: ServerResponse) => {
    const count = (unanswered.get(socket) ?? 0) + 1;
    unanswered.set(socket, count);
    response.on("finish", () => unanswered.set(socket, (unanswered.get(socket) ?? 1) - 1));
    if (count > MAX_PIPELINED_REQUESTS) socket.destroy();
  });
}
