/**
 * Sends a large packet compressed and in parts, to a client that has asked for that. A WebSocket
 * message or a long poll shows nothing until all of it has come, so without parts a client cannot
 * tell a slow link from a dead one. Each part waits for the client to ask for it, which keeps
 * engine.io's pings from queueing behind the rest.
 *
 * WebSocket's own compression is not used, because browsers would then compress every command, and
 * the node would keep a zlib context for each connection.
 */
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { LIMITS } from "../../shared/core/limits.ts";
import { eventPacket, type Packet } from "./packets.ts";

/** Each part is sized to take `targetMs` at the speed of the one before. */
const PART = { smallest: 8 * 1024, largest: 64 * 1024, targetMs: 1500, timeoutMs: 30_000 };

/** A room sends the same packet to many followers. */
const compressed = new WeakMap<Packet, Promise<string>>();

/** zlib works on the thread pool, and frees its context when it is done. */
function compress(packet: Packet): Promise<string> {
  const base64 =
    compressed.get(packet) ?? promisify(gzip)(packet.text).then((data) => data.toString("base64"));
  compressed.set(packet, base64);
  return base64;
}

export function isLarge({ text }: Packet): boolean {
  return text.length > LIMITS.wholeMessageCharacters;
}

interface Output {
  send(packet: Packet): void;
  terminate(): void;
}

export class PartSender {
  readonly #output: Output;
  /** Small packets, and large ones as compressed text. The first is being sent. */
  #queue: (Packet | Promise<string>)[] = [];
  #queuedBytes = 0;
  #onNext: (() => void) | null = null;
  #isClosed = false;

  constructor(output: Output) {
    this.#output = output;
  }

  /** Whether later packets must come through here too, to stay in order. */
  get isBusy(): boolean {
    return this.#queue.length > 0;
  }

  send(packet: Packet): void {
    if (this.#isClosed) return;
    if (this.#queuedBytes > LIMITS.unreadBytes) {
      // Not at once, because the caller may be in the middle of a broadcast.
      queueMicrotask(() => this.#output.terminate());
      return;
    }
    this.#queuedBytes += packet.text.length;
    const count = this.#queue.push(isLarge(packet) ? this.#compress(packet) : packet);
    if (count === 1) void this.#sendQueued();
  }

  /** The client has dealt with the last part that it was sent. */
  next(): void {
    this.#onNext?.();
  }

  close(): void {
    this.#isClosed = true;
    this.#queue = [];
    this.next();
  }

  async #compress(packet: Packet): Promise<string> {
    try {
      const data = await compress(packet);
      this.#queuedBytes -= packet.text.length - data.length;
      return data;
    } catch {
      this.#output.terminate();
      return "";
    }
  }

  async #sendQueued(): Promise<void> {
    for (let first = this.#queue[0]; first; first = this.#queue[0]) {
      if (first instanceof Promise) {
        const data = await first;
        await this.#sendParts(data);
        this.#queuedBytes -= data.length;
      } else {
        this.#output.send(first);
        this.#queuedBytes -= first.text.length;
      }
      void this.#queue.shift();
    }
  }

  async #sendParts(data: string): Promise<void> {
    for (let start = 0, size = PART.smallest; start < data.length && !this.#isClosed;) {
      const end = start + size;
      const part = { data: data.slice(start, end), last: end >= data.length };
      const sentAt = performance.now();
      this.#output.send(eventPacket("part", part));
      const timer = setTimeout(() => this.#output.terminate(), PART.timeoutMs);
      await new Promise<void>((resolve) => (this.#onNext = resolve));
      clearTimeout(timer);
      // The first parts can pass at once through a buffer on the way, so growth is gradual.
      const growth = Math.min(PART.targetMs / (performance.now() - sentAt), 2);
      size = Math.round(Math.min(Math.max(size * growth, PART.smallest), PART.largest));
      start = end;
    }
  }
}
