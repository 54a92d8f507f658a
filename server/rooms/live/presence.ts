/** Who follows a room on all nodes: this node's own followers, plus the others' leases. */
import { bySeat } from "../../../shared/game/seat.ts";
import type { Presence } from "../../../shared/protocol/view.ts";
import type { Lease, NodePresence } from "../../store/store.ts";
import { Attendance, OFFLINE_GRACE_MS } from "./attendance.ts";
import type { RoomContext } from "./context.ts";
import { Throttle } from "./throttle.ts";

// Others learn of a dead node at their next renewal, so within 18 + 7 seconds.
const LEASE_MS = 18_000;
const RENEW_EVERY_MS = 6000;
/** Long enough for the players of a draining node to come back on another. */
const HANDOVER_MS = 5000;

interface PresenceOptions {
  /** Null when nobody follows the room on this node. */
  local(): Presence | null;
  /** For how long a player's departure matters. */
  rememberMs(): number;
  /** Called at most once a second, when the followers should be told. */
  announce(): void;
}

export class RoomPresence {
  readonly attendance = new Attendance();
  readonly #code: string;
  readonly #context: RoomContext;
  readonly #options: PresenceOptions;
  #elsewhere: NodePresence[] = [];
  readonly #exchanges = new Throttle(() => void this.exchange());
  readonly #announcements = new Throttle(() => this.#announce());
  #graceTimer: NodeJS.Timeout | undefined;
  #exchangedAt = 0;
  #hasLease = false;
  #closed = false;

  constructor(code: string, context: RoomContext, options: PresenceOptions) {
    this.#code = code;
    this.#context = context;
    this.#options = options;
    this.attendance.merge(context.departures.get(code));
  }

  get current(): Presence {
    const now = this.#context.clock.now();
    const online = bySeat((seat) => this.attendance.showsOnline(seat, now));
    return { online, spectators: this.#total.spectators };
  }

  changedHere(): void {
    this.attendance.observe(this.#total.online, this.#context.clock.now());
    this.#exchanges.request();
    this.requestAnnouncement();
  }

  changedElsewhere(): void {
    this.#exchanges.request();
  }

  requestAnnouncement(): void {
    this.#announcements.request();
  }

  renewIfDue(): void {
    if (this.#context.clock.now() - this.#exchangedAt >= RENEW_EVERY_MS) void this.exchange();
  }

  /** It never fails: presence is only a little late until the next renewal. */
  async exchange(): Promise<void> {
    if (this.#closed) return;
    this.#exchangedAt = this.#context.clock.now();
    const elsewhere = await this.#write(this.#leaseOf(this.#options.local(), LEASE_MS));
    if (!elsewhere || elsewhere.length + this.#elsewhere.length === 0) return;
    const before = JSON.stringify([this.#total, this.attendance.leftAt]);
    this.#elsewhere = elsewhere;
    for (const { leftAt } of elsewhere) this.attendance.merge(leftAt);
    this.attendance.observe(this.#total.online, this.#context.clock.now());
    const changed = JSON.stringify([this.#total, this.attendance.leftAt]) !== before;
    if (changed && this.#options.local()) this.requestAnnouncement();
  }

  /** Players who are still here are about to move to another node, and stay online meanwhile. */
  async close(): Promise<void> {
    this.#closed = true;
    this.#exchanges.stop();
    this.#announcements.stop();
    clearTimeout(this.#graceTimer);
    // An exchange gives only the other nodes' leases, so this node has to remember for itself.
    const remainingMs = this.#departuresMatterForMs;
    if (remainingMs > 0)
      this.#context.departures.set(this.#code, this.attendance.leftAt, remainingMs);
    const local = this.#options.local();
    const lease = this.#leaseOf(local && { ...local, spectators: 0 }, HANDOVER_MS);
    if (lease || this.#hasLease) await this.#write(lease);
  }

  get #total(): Presence {
    const local = this.#options.local();
    const all = local ? [local, ...this.#elsewhere] : this.#elsewhere;
    return {
      online: bySeat((seat) => all.some(({ online }) => online[seat])),
      spectators: all.reduce((total, { spectators }) => total + spectators, 0),
    };
  }

  get #departuresMatterForMs(): number {
    const latest = Math.max(...this.attendance.departures, 0);
    return Math.ceil(latest + this.#options.rememberMs() - this.#context.clock.now());
  }

  /** With no followers, a lease lasts only to tell other nodes when a player left. */
  #leaseOf(local: Presence | null, ttlMs: number): Lease | null {
    const remainingMs = this.#departuresMatterForMs;
    if (remainingMs <= 0) return local && { presence: local, ttlMs };
    const leftAt = bySeat((seat) => this.attendance.leftAt[seat]);
    if (local) return { presence: { ...local, leftAt }, ttlMs };
    return { presence: { online: [false, false], spectators: 0, leftAt }, ttlMs: remainingMs };
  }

  #write(lease: Lease | null): Promise<NodePresence[] | null> {
    this.#hasLease = lease !== null;
    return this.#context.store.leases.exchange(this.#code, lease).catch(() => null);
  }

  #announce(): void {
    this.#options.announce();
    clearTimeout(this.#graceTimer);
    const now = this.#context.clock.now();
    const graceEnds = this.attendance.departures.map((leftAt) => leftAt + OFFLINE_GRACE_MS);
    const next = Math.min(...graceEnds.filter((at) => at > now));
    if (next < Infinity)
      this.#graceTimer = setTimeout(() => this.requestAnnouncement(), next - now);
  }
}
