/** The rooms that this node holds. Each is loaded on first use, and dropped soon after its last. */
import type { Result } from "../../shared/core/result.ts";
import type { Follower } from "./audience.ts";
import { LiveRoom, type RoomContext } from "./live-room.ts";

/** Every room is tended about once a second, a share at a time so that no shot waits for them all. */
const TEND_EVERY_MS = 50;
const SHARES = 20;

export class Rooms {
  readonly #context: RoomContext;
  readonly #held = new Map<string, LiveRoom>();
  #untended = this.#held.values();
  /** It never shrinks within a round, or the last rooms would wait while others are dropped. */
  #share = 0;
  readonly #tending = setInterval(() => this.#tend(), TEND_EVERY_MS);

  constructor(context: RoomContext) {
    this.#context = context;
  }

  get size(): number {
    return this.#held.size;
  }

  /** Runs a job alone in a room, which need not exist. Whatever the job throws is `unavailable`. */
  run<T>(code: string, job: (room: LiveRoom) => Promise<Result<T>>): Promise<Result<T>> {
    let room = this.#held.get(code);
    if (!room) this.#held.set(code, (room = new LiveRoom(code, this.#context)));
    return room.run(job);
  }

  unfollow(code: string, follower: Follower): void {
    this.#held.get(code)?.unfollow(follower);
  }

  /** Lets the jobs that have begun finish. */
  async close(): Promise<void> {
    clearInterval(this.#tending);
    await Promise.all(Array.from(this.#held.values(), (room) => room.close()));
    this.#held.clear();
  }

  #tend(): void {
    const now = Date.now();
    this.#share = Math.max(this.#share, Math.ceil(this.#held.size / SHARES));
    for (let left = this.#share; left > 0; left--) {
      const room = this.#untended.next().value;
      if (!room) {
        this.#untended = this.#held.values();
        this.#share = 0;
        return;
      }
      if (room.tend(now)) continue;
      this.#held.delete(room.code);
      void room.close();
    }
  }
}
