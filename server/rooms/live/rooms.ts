/** The rooms that this node holds. Each is loaded on first use, and evicted soon after its last. */
import { accept, refuse, type Result } from "../../../shared/core/result.ts";
import { isSlow } from "../../../shared/game/rules.ts";
import { UNLIMITED } from "../../limits/rate-limiter.ts";
import { WorkQueue } from "../../limits/work-queue.ts";
import { Clock } from "../../ops/clock.ts";
import { ExpiringMap } from "../../store/expiring-map.ts";
import { receive, refresh } from "./commit.ts";
import type { RoomContext } from "./context.ts";
import type { Follower } from "./followers.ts";
import { LiveRoom } from "./live-room.ts";
import { maintain, mayEvict } from "./maintenance.ts";
import { runInBackground, runJob } from "./run-job.ts";
import { nextActionAt } from "./scheduled-actions.ts";

/** Each room is maintained about once a second, in batches, so that no shot waits for them all. */
const MAINTAIN_EVERY_MS = 50;
const BATCHES = 20;
/** An evicted room is loaded again this long before its next action. */
const RELOAD_AHEAD_MS = 30_000;
const RETRY_RELOAD_MS = 10_000;

interface HeldRoom {
  room: LiveRoom;
  unsubscribe: () => void;
}

type Evicted = Pick<LiveRoom, "code" | "usedAt" | "address">;

export class Rooms {
  readonly context: RoomContext;
  readonly #held = new Map<string, HeldRoom>();
  /** All that is kept of an evicted room whose clock runs. */
  readonly #reloadTimers = new Map<string, NodeJS.Timeout>();
  #awaitingMaintenance = this.#held.values();
  /** It never shrinks within a round, or the last rooms would wait while others are evicted. */
  #batchSize = 0;
  readonly #maintenance = setInterval(() => this.#maintainBatch(), MAINTAIN_EVERY_MS);
  #isClosed = false;

  constructor(context: Omit<RoomContext, "clock" | "departures" | "work">) {
    this.context = {
      ...context,
      clock: new Clock(),
      departures: new ExpiringMap(),
      work: new WorkQueue(),
    };
    context.safeguards.sanctions.onChange((changed) => {
      const names = changed.filter(({ kind }) => kind === "name-removal");
      if (names.length > 0) this.#showNamesAgain(new Set(names.map(({ subject }) => subject)));
    });
  }

  get size(): number {
    return this.#held.size;
  }

  get spectators(): number {
    let count = 0;
    for (const { room } of this.#held.values()) count += room.followers.presence.spectators;
    return count;
  }

  /** Runs a job alone in a room, which need not exist. Whatever the job throws is `unavailable`. */
  run<T>(code: string, job: (room: LiveRoom) => Promise<Result<T>>): Promise<Result<T>> {
    if (this.#isClosed) return Promise.resolve(refuse("unavailable"));
    const { room } = this.#held.get(code) ?? this.#hold(code);
    room.usedAt = room.now();
    return runJob(room, () => job(room));
  }

  /** Whether the room's log has been found damaged, or in a newer format. */
  isUnreadable(code: string): boolean {
    const room = this.#held.get(code)?.room;
    return room?.state === null && room.hasLoggedUnreadable;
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
    for (const timer of this.#reloadTimers.values()) clearTimeout(timer);
    await Promise.all(Array.from(this.#held.values(), release));
    this.#held.clear();
  }

  #showNamesAgain(players: Set<string>): void {
    for (const { room } of this.#held.values()) {
      const { state } = room;
      if (!state?.seats.some((occupant) => players.has(occupant?.player ?? ""))) continue;
      room.followers.sendViews(state, (viewer) => room.viewOf(state, viewer));
      room.listing.invalidate();
      room.listing.update(room.replica.log, room.presence);
    }
  }

  #hold(code: string): HeldRoom {
    const room = new LiveRoom(code, this.context);
    const unsubscribe = this.context.store.feed.subscribe(code, {
      onEntry: (...published) => runInBackground(room, () => receive(room, ...published)),
      onPresence: () => room.presence.changedElsewhere(),
      // A room that is not loaded has missed nothing, and its load may just have been refused.
      onSubscribed: () => runInBackground(room, async () => room.state && (await refresh(room))),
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
      // A slow game's deadline is a job in the database.
      const dueAt =
        held.room.state && isSlow(held.room.state.rules) ? null : nextActionAt(held.room);
      if (dueAt !== null) this.#reloadIn(dueAt - held.room.now() - RELOAD_AHEAD_MS, held.room);
      void release(held);
    }
  }

  #reloadIn(delayMs: number, { code, usedAt, address }: Evicted): void {
    if (this.#isClosed) return;
    const reload = async (): Promise<void> => {
      this.#reloadTimers.delete(code);
      const { room } = this.#held.get(code) ?? this.#hold(code);
      if (room.usedAt === 0) Object.assign(room, { usedAt, address });
      const payer = { ...UNLIMITED, address };
      const loaded = await runJob(room, async () => accept(await refresh(room, payer)));
      if (!loaded.ok && !room.hasLoggedUnreadable) this.#reloadIn(RETRY_RELOAD_MS, room);
    };
    clearTimeout(this.#reloadTimers.get(code));
    this.#reloadTimers.set(
      code,
      setTimeout(() => void reload(), delayMs),
    );
  }
}

async function release({ room, unsubscribe }: HeldRoom): Promise<void> {
  room.isClosed = true;
  clearTimeout(room.timer);
  unsubscribe();
  await room.jobs.drained();
  await room.presence.close();
}
