/** The rooms that this node holds. Each is loaded on first use, and evicted soon after its last. */
import { refuse, type Result } from "../../../shared/core/result.ts";
import { Clock } from "../../ops/clock.ts";
import { ExpiringMap } from "../../store/expiring-map.ts";
import { receive, refresh } from "./commit.ts";
import type { RoomContext } from "./context.ts";
import type { Follower } from "./followers.ts";
import { LiveRoom } from "./live-room.ts";
import { maintain, mayEvict } from "./maintenance.ts";
import { runInBackground, runJob } from "./run-job.ts";

/** Each room is maintained about once a second, in batches, so that no shot waits for them all. */
const MAINTAIN_EVERY_MS = 50;
const BATCHES = 20;

interface HeldRoom {
  room: LiveRoom;
  unsubscribe: () => void;
}

export class Rooms {
  readonly context: RoomContext;
  readonly #held = new Map<string, HeldRoom>();
  #awaitingMaintenance = this.#held.values();
  /** It never shrinks within a round, or the last rooms would wait while others are evicted. */
  #batchSize = 0;
  readonly #maintenance = setInterval(() => this.#maintainBatch(), MAINTAIN_EVERY_MS);
  #isClosed = false;

  constructor(context: Omit<RoomContext, "clock" | "departures">) {
    this.context = { ...context, clock: new Clock(), departures: new ExpiringMap() };
  }

  get size(): number {
    return this.#held.size;
  }

  /** Runs a job alone in a room, which need not exist. Whatever the job throws is `unavailable`. */
  run<T>(code: string, job: (room: LiveRoom) => Promise<Result<T>>): Promise<Result<T>> {
    if (this.#isClosed) return Promise.resolve(refuse("unavailable"));
    const { room } = this.#held.get(code) ?? this.#hold(code);
    room.usedAt = room.now();
    return runJob(room, () => job(room));
  }

  unfollow(code: string, follower: Follower): void {
    const room = this.#held.get(code)?.room;
    if (!room) return;
    room.usedAt = room.now();
    room.followers.remove(follower);
  }

  /** Lets the jobs that are queued finish, and takes no more. */
  async close(): Promise<void> {
    this.#isClosed = true;
    clearInterval(this.#maintenance);
    await Promise.all(Array.from(this.#held.values(), release));
    this.#held.clear();
  }

  #hold(code: string): HeldRoom {
    const room = new LiveRoom(code, this.context);
    const unsubscribe = this.context.store.feed.subscribe(code, {
      onEntry: (...published) => runInBackground(room, () => receive(room, ...published)),
      onPresence: () => room.presence.changedElsewhere(),
      onSubscribed: () => runInBackground(room, () => refresh(room)),
    });
    const held = { room, unsubscribe };
    this.#held.set(code, held);
    return held;
  }

  #maintainBatch(): void {
    this.#batchSize = Math.max(this.#batchSize, Math.ceil(this.#held.size / BATCHES));
    for (let left = this.#batchSize; left > 0; left--) {
      const held = this.#awaitingMaintenance.next().value;
      if (!held) {
        this.#awaitingMaintenance = this.#held.values();
        this.#batchSize = 0;
        return;
      }
      maintain(held.room);
      if (!mayEvict(held.room)) continue;
      this.#held.delete(held.room.code);
      void release(held);
    }
  }
}

async function release({ room, unsubscribe }: HeldRoom): Promise<void> {
  room.isClosed = true;
  clearTimeout(room.timer);
  unsubscribe();
  await room.jobs.drained();
  await room.presence.close();
}
