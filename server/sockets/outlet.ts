/**
 * Sends a connection its packets. Most of a shot's cost would be the work of socket.io and of Node's
 * streams for each frame, so a WebSocket that has nothing waiting gets ready-made frames, in one
 * system call. Any other connection goes through engine.io, which keeps the order and counts what
 * is unread.
 */
import { writeSync } from "node:fs";
import type { Socket as TcpSocket } from "node:net";
import type { Connection } from "../limits/transport.ts";
import type { Packet } from "./packets.ts";

let outletsToFlush: Outlet[] = [];

function flushOutlets(): void {
  const outlets = outletsToFlush;
  outletsToFlush = [];
  for (const outlet of outlets) outlet.flush();
}

export class Outlet {
  readonly #connection: Connection;
  /** Null for a connection that began with long polling, whose first socket is not its WebSocket. */
  readonly #tcp: TcpSocket | null;
  #waiting: Packet[] | null = null;

  constructor(connection: Connection) {
    const beganAsWebSocket = connection.transport.name === "websocket" && !connection.upgraded;
    this.#connection = connection;
    this.#tcp = beganAsWebSocket ? connection.request.socket : null;
  }

  /** The packet waits for the code now running, so that a shot's event and reply share a write. */
  send(packet: Packet): void {
    if (this.#waiting) {
      this.#waiting.push(packet);
      return;
    }
    this.#waiting = [packet];
    if (outletsToFlush.push(this) === 1) process.nextTick(flushOutlets);
  }

  flush(): void {
    const packets = this.#waiting ?? [];
    this.#waiting = null;
    const tcp = this.#idleSocket;
    const frames = tcp && framesOf(packets);
    if (frames) write(tcp, frames);
    else for (const { text } of packets) this.#connection.write(text);
  }

  /** engine.io holds packets back only while its transport is not writable. */
  get #idleSocket(): TcpSocket | null {
    const { readyState, transport } = this.#connection;
    const tcp = this.#tcp;
    const isOpen = readyState === "open" && transport.writable && tcp?.writable;
    return isOpen && tcp.writableLength === 0 ? tcp : null;
  }
}

function framesOf(packets: Packet[]): Buffer | null {
  if (packets.length === 1) return packets[0]?.frame ?? null;
  const frames = packets.map(({ frame }) => frame);
  return frames.every((frame) => frame !== null) ? Buffer.concat(frames) : null;
}

/** What the system does not take at once is left to the stream, which waits or reports the error. */
function write(tcp: TcpSocket, bytes: Buffer): void {
  // It is -1 on Windows. It is read each time, since a closed socket's number goes to another.
  const descriptor = (tcp as { _handle?: { fd?: number } | null })._handle?.fd ?? -1;
  let written: number;
  try {
    written = descriptor < 0 ? 0 : writeSync(descriptor, bytes);
  } catch {
    written = 0;
  }
  if (written < bytes.length) tcp.write(bytes.subarray(written));
}
