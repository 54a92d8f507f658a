/** The server's time and the round trip to it, measured from replies on a monotonic clock. */

/** A smaller change of the device's clock is an ordinary correction. */
const JUMP_MS = 1000;
const ROUND_TRIP_SAMPLES = 3;

export class ServerClock {
  readonly #onJump: () => void;
  #offsetMs = NaN;
  /** Of the reply that gave the offset, which is wrong by at most half of it. */
  #offsetRoundTripMs = Infinity;
  #deviceOffsetMs = Date.now() - performance.now();
  #roundTripsMs: number[] = [];

  /** `onJump` must bring about a reply that has the server's time. */
  constructor(onJump: () => void) {
    this.#onJump = onJump;
  }

  /** The median of the latest replies, so that one slow command does not count. */
  get roundTripMs(): number {
    const sorted = this.#roundTripsMs.toSorted((a, b) => a - b);
    return Math.round(sorted[Math.floor((sorted.length - 1) / 2)] ?? 0);
  }

  now(): number {
    this.checkForJump();
    return Math.round(performance.now() + this.#offsetMs);
  }

  /**
   * The monotonic clock may stop while a device sleeps, which looks the same from here as a change
   * of the device's clock. Only the server can tell which it was.
   */
  checkForJump(): void {
    const deviceOffsetMs = Date.now() - performance.now();
    if (Math.abs(deviceOffsetMs - this.#deviceOffsetMs) < JUMP_MS) return;
    this.#deviceOffsetMs = deviceOffsetMs;
    this.#onJump();
  }

  /** Takes a reply that has just arrived. `sentAt` is on the monotonic clock. */
  measure(sentAt: number, serverTime: number | undefined): void {
    const arrivedAt = performance.now();
    const roundTripMs = arrivedAt - sentAt;
    this.#roundTripsMs = [...this.#roundTripsMs, roundTripMs].slice(-ROUND_TRIP_SAMPLES);
    if (serverTime === undefined) return;
    // The server read its clock between the two times. A slower reply counts only if it shows the
    // offset to be wrong.
    const [least, most] = [serverTime - arrivedAt, serverTime - sentAt];
    const fits = this.#offsetMs >= least && this.#offsetMs <= most;
    if (fits && roundTripMs > this.#offsetRoundTripMs) return;
    this.#offsetMs = (least + most) / 2;
    this.#offsetRoundTripMs = roundTripMs;
  }
}
