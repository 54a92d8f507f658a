/**
 * The time since 1970 on a clock that never goes back. After the wall clock steps back, it runs on
 * from where it was. It does follow a step forward, which is what a machine's sleep looks like.
 */
export class Clock {
  #offsetMs = -Infinity;

  now(): number {
    // In this order, a pause between the two readings cannot look like a step forward.
    const [wall, monotonic] = [Date.now(), performance.now()];
    this.#offsetMs = Math.max(this.#offsetMs, wall - monotonic);
    return Math.max(wall, Math.floor(monotonic + this.#offsetMs));
  }
}
