/**
 * Sends a connection its packets. Most of a shot's cost would be socket.io's work for each frame, so
 * a WebSocket that has nothing waiting gets frames that were encoded once, in one write. Any other
 * connection goes through engine.io, which keeps the order and counts what is unread.
 */
import type { Socket as TcpSocket } from "node:net";
import type { Packet } from "./packets.ts";
import type { EngineSocket } from "./transport-guard.ts";

let writersToFlush: FrameWriter[] = [];

function flushWriters(): void {
  const writers = writersToFlush;
  writersToFlush = [];
  for (const writer of writers) writer.flush();
}

export class FrameWriter {
  readonly #socket: EngineSocket;
  /** Null for a connection that began with long polling, whose first socket is not its WebSocket. */
  readonly #tcp: TcpSocket | null;
  #waiting: Packet[] | null = null;

  constructor(socket: EngineSocket) {
    const beganAsWebSocket = socket.transport.name === "websocket" && !socket.upgraded;
    this.#socket = socket;
    this.#tcp = beganAsWebSocket ? socket.request.socket : null;
  }

  /** The packet waits for the code now running, so that a shot's event and reply share a write. */
  send(packet: Packet): void {
    if (this.#waiting) {
      this.#waiting.push(packet);
      return;
    }
    this.#waiting = [packet];
    if (writersToFlush.push(this) === 1) process.nextTick(flushWriters);
  }

  flush(): void {
    const packets = this.#waiting ?? [];
    this.#waiting = null;
    const tcp = this.#idleTcp;
    const frames = tcp && framesOf(packets);
    if (frames) tcp.write(frames);
    else for (const { text } of packets) this.#socket.write(text);
  }

  /** engine.io holds packets back only while its transport is not writable. */
  get #idleTcp(): TcpSocket | null {
    const { readyState, transport } = this.#socket;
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
