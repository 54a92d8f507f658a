/** The parts of a room that this node holds. The functions beside this file make them work together. */
import type { Presence, View } from "../../../shared/protocol/view.ts";
import { presenceOf, viewOf, type Viewer } from "../../../shared/room/disclose.ts";
import type { RoomState } from "../../../shared/room/state.ts";
import { UNLIMITED } from "../../limits/rate-limiter.ts";
import { Replica } from "../log/replica.ts";
import { claimTimes } from "./absence.ts";
import { censorSeats } from "./censor.ts";
import type { RoomContext } from "./context.ts";
import { Followers, type Follower } from "./followers.ts";
import { Freshness } from "./freshness.ts";
import { JobQueue } from "./job-queue.ts";
import { RoomListing } from "./listing.ts";
import { RoomPresence } from "./presence.ts";
import { RevealGuard } from "./reveal-guard.ts";

export class LiveRoom {
  readonly code: string;
  readonly context: RoomContext;
  readonly jobs = new JobQueue();
  readonly freshness = new Freshness(this.jobs);
  readonly revealGuard = new RevealGuard();
  readonly replica: Replica;
  readonly followers: Followers;
  readonly presence: RoomPresence;
  readonly listing: RoomListing;
  /** The views that wait for their turn in the work queue. */
  readonly viewRequests = new Set<{ connection: Follower | null }>();
  /** Whose share of the node the room's own work takes: its latest player's, or else a spectator's. */
  address = UNLIMITED.address;
  /** Whether the computer's move waits for its turn in the work queue. */
  isMoveQueued = false;
  /** When a command or a departing follower last touched the room on this node. */
  usedAt = 0;
  /** The timer of the next scheduled action. */
  timer: NodeJS.Timeout | undefined;
  hasLoggedUnreadable = false;
  isClosed = false;
  /** How far the log's times have been found ahead of this node's clock. */
  aheadMs = 0;
  #announcedClaims: Presence["claimAt"] = [null, null];

  constructor(code: string, context: RoomContext) {
    const { store, logger, settings } = context;
    this.code = code;
    this.context = context;
    this.replica = new Replica(code, store.logs, context.work);
    this.listing = new RoomListing(store.listings, context.safeguards);
    this.followers = new Followers(code, logger, () => this.presence.changedHere());
    this.presence = new RoomPresence(code, context, {
      local: () => (this.followers.isEmpty ? null : this.followers.presence),
      rememberMs: () => (this.state?.phase === "ended" ? 0 : settings.claimSeconds * 1000),
      announce: () => this.#announcePresence(),
    });
  }

  /** As this node last saw it. Null if it is not loaded, or there is no such room. */
  get state(): RoomState | null {
    return this.replica.log?.state ?? null;
  }

  /**
   * The room's time, which is never before its last entry's. So a log's times stay in order, and its
   * clocks run on, if it was written under a clock that was ahead of this one.
   */
  now(): number {
    const now = this.context.clock.now();
    this.aheadMs = Math.max(this.aheadMs, (this.replica.log?.at ?? 0) - now);
    return now + this.aheadMs;
  }

  viewOf(state: RoomState, viewer: Viewer): View {
    const view = viewOf(state, viewer, this.now(), this.presenceIn(state));
    return censorSeats(this.context.safeguards, state, view);
  }

  presenceIn(state: RoomState): Presence {
    const claimAt = claimTimes(state, this.presence.attendance, this.context);
    return presenceOf(state, { ...this.presence.current, claimAt });
  }

  /** A move or an outage changes when a game can be claimed, though nobody has come or gone. */
  announceChangedClaims(): void {
    const { state, presence, context } = this;
    const { isConnected } = presence.attendance;
    if (!state || this.followers.isEmpty || (isConnected[0] && isConnected[1])) return;
    const claims = claimTimes(state, presence.attendance, context);
    if (claims.join() !== this.#announcedClaims?.join()) presence.requestAnnouncement();
  }

  #announcePresence(): void {
    if (!this.state) return;
    const presence = this.presenceIn(this.state);
    this.#announcedClaims = presence.claimAt;
    this.followers.broadcast("presence", { room: this.code, ...presence });
  }
}
