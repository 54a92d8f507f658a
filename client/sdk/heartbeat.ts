/** Notices a silent connection, by a `ping` when nothing else arrives, and replaces it. */
import type { Connection } from "./connection.ts";
import type { ServerClock } from "./server-clock.ts";

const TICK_MS = 250;
/** A silence is noticed within 5 s while a clock runs, and otherwise within 12 s. */
const URGENT = { pingAfterMs: 1500, replyWithinMs: 2750 };
const RELAXED = { pingAfterMs: 7000, replyWithinMs: 4000 };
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
  /** Whether each user is urgent. */
  readonly #users = new Map<object, boolean>();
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
    connection.onProgress.add(reset);
    connection.onMessage.add(reset);
    connection.onRoomlessMessage.add(reset);
  }

  /** It runs for as long as any user, such as a room, needs it. */
  setNeeded(user: object, isNeeded: boolean, isUrgent = true): void {
    if (isNeeded) this.#users.set(user, isUrgent);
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
    const pace = [...this.#users.values()].includes(true) ? URGENT : RELAXED;
    // A large command shows no progress, and nor does a large reply from release 1.
    if (!connection.isConnected || connection.hasLargeTransfer) {
      this.#reset();
    } else if (this.#hasPinged) {
      const limitMs = Math.max(pace.replyWithinMs, 2 * this.#clock.roundTripMs);
      this.isLinkSilent = this.#silenceMs >= limitMs;
      if (this.isLinkSilent) connection.drop();
    } else if (this.#silenceMs >= pace.pingAfterMs) {
      this.#silenceMs = 0;
      this.#hasPinged = true;
      connection.ping();
    }
  }
}
