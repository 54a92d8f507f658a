/** Who follows a room on all nodes: this node's own followers, plus the others' leases. */
import type { Presence } from "../../../shared/protocol/view.ts";
import type { Lease, Leases } from "../../store/store.ts";

// Others learn of a dead node at their next renewal, so within 18 + 7 seconds.
const LEASE_MS = 18_000;
const RENEW_EVERY_MS = 6000;
/** Long enough for the players of a draining node to come back on another. */
const HANDOVER_MS = 5000;
const MIN_INTERVAL_MS = 1000;

interface PresenceOptions {
  leases: Leases;
  /** Null when nobody follows the room on this node. */
  local(): Presence | null;
  announce(presence: Presence): void;
}

export class RoomPresence {
  readonly #code: string;
  readonly #options: PresenceOptions;
  #elsewhere: Presence[] = [];
  readonly #exchanges = new Throttle(() => void this.exchange());
  readonly #announcements = new Throttle(() => this.#options.announce(this.current));
  #exchangedAt = 0;
  #hasLease = false;
  #closed = false;

  constructor(code: string, options: PresenceOptions) {
    this.#code = code;
    this.#options = options;
  }

  get current(): Presence {
    const local = this.#options.local();
    return sum(local ? [local, ...this.#elsewhere] : this.#elsewhere);
  }

  changedHere(): void {
    this.#exchanges.request();
    this.#announcements.request();
  }

  changedElsewhere(): void {
    this.#exchanges.request();
  }

  renewIfDue(now: number): void {
    if (now - this.#exchangedAt >= RENEW_EVERY_MS) void this.exchange();
  }

  /** It never fails: presence is only a little late until the next renewal. */
  async exchange(): Promise<void> {
    if (this.#closed) return;
    const local = this.#options.local();
    this.#exchangedAt = Date.now();
    const elsewhere = await this.#write(local && { presence: local, ttlMs: LEASE_MS });
    if (!elsewhere || elsewhere.length + this.#elsewhere.length === 0) return;
    const changed = JSON.stringify(sum(elsewhere)) !== JSON.stringify(sum(this.#elsewhere));
    this.#elsewhere = elsewhere;
    if (changed && this.#options.local()) this.#announcements.request();
  }

  /** Players who are still here are about to move to another node, and stay online meanwhile. */
  async close(): Promise<void> {
    this.#closed = true;
    this.#exchanges.stop();
    this.#announcements.stop();
    const local = this.#options.local();
    const lease = local && { presence: { ...local, spectators: 0 }, ttlMs: HANDOVER_MS };
    if (lease || this.#hasLease) await this.#write(lease);
  }

  #write(lease: Lease | null): Promise<Presence[] | null> {
    this.#hasLease = lease !== null;
    return this.#options.leases.exchange(this.#code, lease).catch(() => null);
  }
}

function sum(all: Presence[]): Presence {
  return {
    online: [all.some(({ online }) => online[0]), all.some(({ online }) => online[1])],
    spectators: all.reduce((total, { spectators }) => total + spectators, 0),
  };
}

/** Acts soon after each request, and at most once a second. */
class Throttle {
  readonly #act: () => void;
  #timer: NodeJS.Timeout | undefined;
  #actedAt = -Infinity;
  #stopped = false;

  constructor(act: () => void) {
    this.#act = act;
  }

  request(): void {
    if (this.#timer || this.#stopped) return;
    const run = (): void => {
      this.#timer = undefined;
      this.#actedAt = performance.now();
      this.#act();
    };
    // Timers may fire a little early, and a client must not see two within one second.
    const waitMs = this.#actedAt + MIN_INTERVAL_MS + 20 - performance.now();
    this.#timer = setTimeout(run, Math.max(waitMs, 0));
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#timer);
  }
}
