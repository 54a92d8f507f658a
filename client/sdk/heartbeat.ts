/** Notices a silent connection within 5 s, by a `ping` when nothing else arrives, and replaces it. */
import type { Connection } from "./connection.ts";
import type { ServerClock } from "./server-clock.ts";

const TICK_MS = 250;
const PING_AFTER_MS = 1500;
const REPLY_WITHIN_MS = 2750;
/**
 * The most that one tick adds to a silence. After a longer gap the program was busy or its timers
 * were throttled, and the reply may be waiting to be read.
 */
const LONGEST_TICK_MS = 1000;

export class Heartbeat {
  /** From dropping a silent connection until the next is established. */
  isLinkSilent = false;
  readonly #connection: Connection;
  readonly #clock: ServerClock;
  readonly #users = new Set<object>();
  #timer: ReturnType<typeof setInterval> | undefined;
  #tickedAt = 0;
  /** Since the last arrival, or since the ping if one is out. */
  #silenceMs = 0;
  #hasPinged = false;

  constructor(connection: Connection, clock: ServerClock) {
    this.#connection = connection;
    this.#clock = clock;
    const reset = (): void => this.#reset();
    connection.onConnect.add(reset);
    connection.onConnect.add(() => void (this.isLinkSilent = false));
    connection.onReply.add(reset);
    connection.onMessage.add(reset);
    connection.onRoomlessMessage.add(reset);
  }

  /** It runs for as long as any user, such as a room, needs it. */
  setNeeded(user: object, isNeeded: boolean): void {
    if (isNeeded) this.#users.add(user);
    else this.#users.delete(user);
    if (this.#users.size === 0) {
      clearInterval(this.#timer);
      this.#timer = undefined;
    } else if (this.#timer === undefined) {
      this.#reset();
      this.#tickedAt = performance.now();
      this.#timer = setInterval(() => this.#tick(), TICK_MS);
    }
  }

  #reset(): void {
    this.#silenceMs = 0;
    this.#hasPinged = false;
  }

  #tick(): void {
    const connection = this.#connection;
    const now = performance.now();
    this.#silenceMs += Math.min(now - this.#tickedAt, LONGEST_TICK_MS);
    this.#tickedAt = now;
    this.#clock.checkForJump();
    // A WebSocket shows nothing of a message until all of it has come.
    if (!connection.isConnected || connection.hasLargeTransfer) {
      this.#reset();
    } else if (this.#hasPinged) {
      const limitMs = Math.max(REPLY_WITHIN_MS, 2 * this.#clock.roundTripMs);
      this.isLinkSilent = this.#silenceMs >= limitMs;
      if (this.isLinkSilent) connection.drop();
    } else if (this.#silenceMs >= PING_AFTER_MS) {
      this.#silenceMs = 0;
      this.#hasPinged = true;
      connection.ping();
    }
  }
}
