/** Closes a transport that sends too much or reads too little. */
import type { EventEmitter } from "node:events";
import type { Socket } from "socket.io";
import { LIMITS } from "../../shared/core/limits.ts";

/** engine.io's socket, which carries a socket.io socket over WebSocket or long polling. */
export type EngineSocket = Socket["conn"];

interface WebSocket extends EventEmitter {
  terminate(): void;
}

export interface Guarded {
  /** Is asked about each incoming message, and says whether it is allowed. */
  chargeMessage(bytes: number): boolean;
}

interface Guard {
  socket: EngineSocket;
  owner: Guarded;
  /** Packets wait in a buffer of no fixed size for as long as the peer has not read the last write. */
  unreadBytes: number;
}

/** By engine.io's socket and by its WebSocket, so that all of a node's sockets share these listeners. */
const guards = new WeakMap<object, Guard>();

export function guardTransport(socket: EngineSocket, owner: Guarded): void {
  guards.set(socket, { socket, owner, unreadBytes: 0 });
  socket.on("packet", received).on("packetCreate", queued).on("flush", flushed);
  if (webSocketOf(socket)) countPings.call(socket);
  else socket.on("upgrade", countPings);
}

/** This runs before the message is parsed, which is most of what a refusal costs. */
function received(this: object, { data = "" }: { data?: string | Buffer }): void {
  const guard = guards.get(this);
  if (guard && !guard.owner.chargeMessage(data.length)) terminate(guard.socket);
}

function queued(this: EngineSocket, { data = "" }: { data?: string }): void {
  const guard = guards.get(this);
  if (!guard) return;
  // Not at once, because the caller may be in the middle of a broadcast.
  if (guard.unreadBytes > LIMITS.unreadBytes) queueMicrotask(() => terminate(this));
  else guard.unreadBytes += data.length;
}

function flushed(this: EngineSocket): void {
  const guard = guards.get(this);
  if (guard) guard.unreadBytes = 0;
}

/** engine.io never sees these frames, but each costs the node as much as a small message. */
function countPings(this: EngineSocket): void {
  const [webSocket, guard] = [webSocketOf(this), guards.get(this)];
  if (!webSocket || !guard) return;
  guards.set(webSocket, guard);
  webSocket.on("ping", receivedFrame).on("pong", receivedFrame);
}

function receivedFrame(this: WebSocket): void {
  received.call(this, {});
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
