/** Closes a transport that sends too much or reads too little. */
import type { EventEmitter } from "node:events";
import type { Socket } from "socket.io";
import { LIMITS } from "../../shared/core/limits.ts";

/** engine.io's socket, which carries a socket.io socket over WebSocket or long polling. */
export type EngineSocket = Socket["conn"];

interface WebSocket extends EventEmitter {
  terminate(): void;
}

/** `chargeMessage` is asked about each incoming message, and says whether it is allowed. */
export function guardTransport(
  socket: EngineSocket,
  chargeMessage: (bytes: number) => boolean,
): void {
  /** Packets wait in a buffer of no fixed size for as long as the peer has not read the last write. */
  let unreadBytes = 0;

  /** This runs before the message is parsed, which is most of what a refusal costs. */
  function received({ data = "" }: { data?: string | Buffer }): void {
    if (!chargeMessage(data.length)) terminate(socket);
  }

  function queued({ data = "" }: { data?: string }): void {
    // Not at once, because the caller may be in the middle of a broadcast.
    if (unreadBytes > LIMITS.unreadBytes) queueMicrotask(() => terminate(socket));
    else unreadBytes += data.length;
  }

  /** engine.io never sees these frames, but each costs the node as much as a small message. */
  function countPings(): void {
    const count = (): void => received({});
    webSocketOf(socket)?.on("ping", count).on("pong", count);
  }

  socket.on("packet", received);
  socket.on("packetCreate", queued);
  socket.on("flush", () => (unreadBytes = 0));
  socket.on("upgrade", countPings);
  countPings();
}

function webSocketOf({ transport }: EngineSocket): WebSocket | undefined {
  return (transport as unknown as { socket?: WebSocket }).socket;
}

/** A graceful close would wait half a minute for the peer, and keep its buffers meanwhile. */
export function terminate(socket: EngineSocket): void {
  socket.close(true);
  // A long-polling transport that has begun a graceful close ignores the call above.
  socket.transport.emit("close");
  webSocketOf(socket)?.terminate();
}
