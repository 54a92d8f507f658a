/** A room that this node holds: it decides on its own copy, appends, and only then delivers. */
import type { Logger } from "pino";
import { accept, refuse, type ErrorCode, type Result } from "../../shared/core/result.ts";
import type { View } from "../../shared/protocol/view.ts";
import { ABORT } from "../../shared/room/clock.ts";
import { presenceOf, viewOf, type Viewer } from "../../shared/room/disclose.ts";
import type { Fact, Opening } from "../../shared/room/facts.ts";
import { emptyRoom, type RoomState } from "../../shared/room/state.ts";
import { RoomListing } from "../matchmaking/listings.ts";
import type { Metrics } from "../ops/metrics.ts";
import { DamagedKeyError, StoreError, type Store } from "../store/store.ts";
import { Audience, type Follower } from "./audience.ts";
import type { Computer } from "./computer.ts";
import { decideDuty, nextDutyAt } from "./duties.ts";
import { JobQueue } from "./job-queue.ts";
import type { Receipt } from "./log/room-log.ts";
import { RoomPresence } from "./presence.ts";
import { Replica, UnreadableLogError, type Draft } from "./log/replica.ts";
import { timeToLiveMs } from "./retention.ts";
import { RevealGuard } from "./reveal-guard.ts";

export interface RoomContext {
  store: Store;
  logger: Logger;
  metrics: Metrics;
  computer: Computer;
  retentionDays: number;
}

/** `receipt` is null when the decision was to change nothing. */
export interface Outcome {
  state: RoomState;
  receipt: Receipt | null;
}

/** A lost last publication leaves no gap, so a quiet room looks at the log's end this often. */
const CHECK_EVERY_MS = 4000;
const LINGER_MS = 3000;
const MOST_CONFLICTS = 20;

/** Refusals that a newer state would not have changed. */
const REGARDLESS_OF_STATE = new Set<ErrorCode>(["off-board", "bad-fleet", "bad-file", "too-large"]);

export class LiveRoom {
  readonly code: string;
  readonly #context: RoomContext;
  readonly #jobs = new JobQueue();
  readonly #revealGuard = new RevealGuard();
  readonly #replica: Replica;
  readonly #audience: Audience;
  readonly #presence: RoomPresence;
  readonly #listing: RoomListing;
  readonly #unsubscribe: () => void;
  /** The jobs up to this number had arrived before the log's end was last seen. */
  #confirmedThrough = 0;
  #checkedAt = Date.now();
  #sawEndAt = 0;
  #usedAt = Date.now();
  #alarm: NodeJS.Timeout | undefined;
  #reportedUnreadable = false;
  #closed = false;

  constructor(code: string, context: RoomContext) {
    this.code = code;
    this.#context = context;
    this.#audience = new Audience(code);
    this.#listing = new RoomListing(context.store.listings);
    this.#replica = new Replica(code, context.store.logs, {
      onFact: (state, fact, at) => {
        this.#revealGuard.see(state);
        this.#audience.deliver(state, fact, at);
      },
      onReplaced: (state) => {
        this.#revealGuard.see(state);
        this.#audience.replaceViews(state, this.#presence.current);
      },
    });
    this.#presence = new RoomPresence(code, {
      leases: context.store.leases,
      local: () => (this.#audience.isEmpty ? null : this.#audience.presence),
      tell: (presence) => {
        const state = this.#state;
        if (state) this.#audience.tell("presence", { room: code, ...presenceOf(state, presence) });
      },
    });
    this.#unsubscribe = context.store.feed.subscribe(code, {
      onEntry: (entry, after) => {
        this.#inBackground(async () => {
          if (!this.#replica.receive(entry, after)) await this.confirm();
        });
      },
      onPresence: () => this.#presence.changedElsewhere(),
      onSubscribed: () => this.#inBackground(() => this.confirm()),
    });
  }

  /** Runs a job while nothing else happens in the room. Only a job may call the next five methods. */
  run<T>(job: (room: LiveRoom) => Promise<Result<T>>): Promise<Result<T>> {
    this.#usedAt = Date.now();
    return this.#enqueue(() => job(this));
  }

  /** The state as this node last saw it; null if there is no such room. */
  async load(): Promise<RoomState | null> {
    return this.#state ?? this.confirm();
  }

  /** A state that is no older than the running job; null if there is no such room. */
  async confirm(): Promise<RoomState | null> {
    if (!this.#isConfirmed) {
      const through = this.#jobs.newest;
      await Promise.all([this.#replica.sync(), this.#state ? null : this.#presence.exchange()]);
      this.#sawEnd(through);
    }
    while (this.#state && this.#revealGuard.isUndoneIn(this.#state)) {
      await this.#append(this.#state, { key: null, opening: null, facts: [ABORT] });
    }
    return this.#state;
  }

  /** Writes the room's first entry, unless it has one. */
  async open(opening: Opening, facts: Fact[]): Promise<RoomState | null> {
    if (this.#state) return this.confirm();
    await this.#append(emptyRoom(this.code, opening), { key: null, opening, facts });
    return this.#state;
  }

  /** Stores what `decide` makes of the latest state, unless a command with this key has acted. */
  async commit(
    key: string | null,
    decide: (state: RoomState) => Result<Fact[]>,
  ): Promise<Result<Outcome>> {
    for (let attempt = 0; attempt <= MOST_CONFLICTS; attempt++) {
      const state =
        this.#state && !this.#revealGuard.isUndoneIn(this.#state)
          ? this.#state
          : await this.confirm();
      if (!state) return refuse("no-such-room");
      const earlier = key === null ? undefined : this.#replica.ledger?.receiptOf(key);
      const decision = earlier ? accept([]) : decide(state);
      if (decision.ok && decision.value.length > 0) {
        const receipt = await this.#append(state, { key, opening: null, facts: decision.value });
        if (receipt) return accept({ state: this.#state ?? state, receipt });
      } else if (!decision.ok && REGARDLESS_OF_STATE.has(decision.error.code)) {
        return decision;
      } else if (this.#isConfirmed) {
        return decision.ok ? accept({ state, receipt: earlier ?? null }) : decision;
      } else {
        await this.confirm();
      }
    }
    return refuse("unavailable");
  }

  /** The view must be sent before the job ends, so that no later event can overtake it. */
  follow(state: RoomState, follower: Follower, viewer: Viewer): View {
    if (this.#audience.add(follower, viewer)) this.#presence.changedHere();
    return this.view(state, viewer);
  }

  view(state: RoomState, viewer: Viewer): View {
    return viewOf(state, viewer, Date.now(), this.#presence.current);
  }

  unfollow(follower: Follower): void {
    this.#usedAt = Date.now();
    if (this.#audience.remove(follower)) this.#presence.changedHere();
  }

  /** Does what is due, and tells whether the node still needs the room. */
  tend(now: number): boolean {
    if (!this.#jobs.isIdle) return true;
    this.#updateListing();
    const times = { usedAt: this.#usedAt, sawEndAt: this.#sawEndAt };
    if (!this.#audience.isEmpty || this.#dutyAt !== null) {
      this.#presence.renewIfDue(now);
    } else if (!this.#revealGuard.keepsRoom(this.#replica.ledger, times)) {
      return this.#state !== null && now - this.#usedAt < LINGER_MS;
    }
    if (now - this.#checkedAt >= CHECK_EVERY_MS) {
      this.#checkedAt = now;
      this.#inBackground(() => this.confirm());
    }
    return true;
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#alarm);
    this.#unsubscribe();
    await this.#jobs.drained();
    await this.#presence.close();
  }

  get #state(): RoomState | null {
    return this.#replica.ledger?.state ?? null;
  }

  get #dutyAt(): number | null {
    const attendedAt = this.#audience.isEmpty ? this.#usedAt : Infinity;
    return this.#state && nextDutyAt(this.#state, this.#context, attendedAt);
  }

  get #isConfirmed(): boolean {
    return this.#jobs.running <= this.#confirmedThrough;
  }

  #sawEnd(through: number): void {
    this.#confirmedThrough = through;
    this.#checkedAt = this.#sawEndAt = Date.now();
  }

  async #append(state: RoomState, draft: Omit<Draft, "ttlMs">): Promise<Receipt | null> {
    const { metrics, retentionDays } = this.#context;
    const { key, opening, facts } = draft;
    const [through, startedAt] = [this.#jobs.newest, performance.now()];
    const ttlMs = timeToLiveMs(state, facts, retentionDays);
    const receipt = await this.#replica.append({ key, opening, facts, ttlMs });
    metrics.appended(performance.now() - startedAt, receipt ? facts : []);
    this.#sawEnd(through);
    return receipt;
  }

  #enqueue<T>(job: () => Promise<Result<T>>): Promise<Result<T>> {
    return this.#jobs.run(job).then(
      (result) => {
        this.#setAlarm(0);
        this.#updateListing();
        return result;
      },
      (error: unknown) => {
        this.#report(error);
        this.#setAlarm(CHECK_EVERY_MS / 4);
        return refuse("unavailable");
      },
    );
  }

  #inBackground(job: () => Promise<unknown>): void {
    if (!this.#closed) void this.#enqueue(async () => accept(await job()));
  }

  #setAlarm(leastDelayMs: number): void {
    clearTimeout(this.#alarm);
    const dueAt = this.#dutyAt;
    if (dueAt === null || this.#closed) return;
    const act = (): Promise<unknown> =>
      this.commit(null, (state) => decideDuty(state, this.#context));
    this.#alarm = setTimeout(
      () => this.#inBackground(act),
      Math.max(dueAt - Date.now(), leastDelayMs),
    );
  }

  #updateListing(): void {
    const { ledger } = this.#replica;
    if (ledger?.state.listed) this.#listing.update(ledger, this.#presence.current);
  }

  #report(error: unknown): void {
    const { logger } = this.#context;
    if (error instanceof UnreadableLogError || error instanceof DamagedKeyError) {
      if (!this.#reportedUnreadable) logger.error({ room: this.code }, error.message);
      this.#reportedUnreadable = true;
      // The half-read state is gone, and no waiting job may take that for an empty log.
      this.#confirmedThrough = 0;
    } else if (!(error instanceof StoreError)) {
      logger.error({ room: this.code, err: error }, "A command failed.");
    }
  }
}
