/** Closes a connection that sends too much or reads too little. */
import type { EventEmitter } from "node:events";
import type { Socket } from "socket.io";
import { LIMITS } from "../../shared/core/limits.ts";
import { weightOf, type Allowance } from "./allowance.ts";

export type Connection = Socket["conn"];

interface WebSocket extends EventEmitter {
  terminate(): void;
}

/** Room for an `auth` of 8 KiB. socket.io keeps that object for as long as the connection lasts. */
const HANDSHAKE_WEIGHT = 8;

export class TransportGuard {
  readonly #connection: Connection;
  #allowance: Allowance | null = null;
  #handshakeWeight = 0;
  /** Packets wait in a buffer of no fixed size for as long as the peer has not read the last write. */
  #waitingBytes = 0;

  constructor(connection: Connection) {
    this.#connection = connection;
    connection.on("packet", ({ data }: { data?: string | Buffer }) => this.#received(data));
    connection.on("packetCreate", ({ data }: { data?: string }) => this.#queued(data));
    connection.on("flush", () => (this.#waitingBytes = 0));
    connection.on("upgrade", () => this.#watchWebSocket());
    connection.on("close", () => this.#allowance?.close());
    this.#watchWebSocket();
  }

  /** Ends the handshake. False if it has ended before: a connection has one allowance. */
  admit(allowance: Allowance): boolean {
    if (this.#allowance) return false;
    this.#allowance = allowance;
    return true;
  }

  get #webSocket(): WebSocket | undefined {
    return (this.#connection.transport as unknown as { socket?: WebSocket }).socket;
  }

  /** This runs before the message is parsed, which is most of what a refusal costs. */
  #received(data: string | Buffer = ""): void {
    const isAllowed = this.#allowance
      ? this.#allowance.message(data.length)
      : (this.#handshakeWeight += weightOf(data.length)) <= HANDSHAKE_WEIGHT;
    if (!isAllowed) this.#cutOff();
  }

  #queued(data = ""): void {
    // Not at once, because the caller may be in the middle of a broadcast.
    if (this.#waitingBytes > LIMITS.unreadBytes) queueMicrotask(() => this.#cutOff());
    else this.#waitingBytes += data.length;
  }

  #watchWebSocket(): void {
    const webSocket = this.#webSocket;
    if (!webSocket) return;
    // engine.io never sees these, but they cost the node as much as a small message.
    const count = (): void => this.#received();
    webSocket.on("ping", count).on("pong", count);
  }

  /** A polite close would wait half a minute for the peer, and keep its buffers meanwhile. */
  #cutOff(): void {
    this.#connection.close(true);
    this.#webSocket?.terminate();
  }
}
