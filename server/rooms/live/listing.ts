/** A room's entry in the public list. It stays there for as long as a node renews its lease. */
import type { Presence } from "../../../shared/protocol/view.ts";
import { listingOf } from "../../../shared/room/disclose.ts";
import type { RoomState } from "../../../shared/room/state.ts";
import type { Safeguards } from "../../safeguards/safeguards.ts";
import type { Listings } from "../../store/lobby.ts";
import type { RoomLog } from "../log/room-log.ts";
import { censorSeats } from "./censor.ts";
import type { RoomPresence } from "./presence.ts";

const LEASE_MS = 25_000;
const RENEW_EVERY_MS = 10_000;
/** Positions count down from this time, so that the newest room sorts first. */
const MAX_TIMESTAMP = 10 ** 14 - 1;

export class RoomListing {
  readonly #listings: Listings;
  readonly #safeguards: Safeguards;
  /** The part of the last listing whose change must show at once; null if the room is not listed. */
  #summary: string | null = null;
  #writtenAt = 0;

  constructor(listings: Listings, safeguards: Safeguards) {
    this.#listings = listings;
    this.#safeguards = safeguards;
  }

  /** Writes only after a change or when the lease is due. The next renewal repairs a failed write. */
  update(log: RoomLog | null, roomPresence: RoomPresence): void {
    if (!log?.state.listed) return;
    const { state } = log;
    const presence = roomPresence.current;
    const summary = belongsOnList(state, presence)
      ? state.phase + state.seats.map(Boolean).join()
      : null;
    const isFresh = summary === null || performance.now() - this.#writtenAt < RENEW_EVERY_MS;
    if (summary === this.#summary && isFresh) return;
    this.#summary = summary;
    this.#writtenAt = performance.now();
    const listing = summary && censorSeats(this.#safeguards, state, listingOf(state, presence));
    const text = listing ? JSON.stringify(listing) : null;
    this.#listings.put(positionOf(log), text, LEASE_MS).catch(() => undefined);
  }

  /** Has the next update write, whatever has changed. */
  invalidate(): void {
    this.#writtenAt = -Infinity;
  }

  /** Whichever node has written it. */
  remove(log: RoomLog): Promise<void> {
    return this.#listings.put(positionOf(log), null, LEASE_MS);
  }
}

function positionOf({ openedAt, state }: RoomLog): string {
  return `${MAX_TIMESTAMP - openedAt}${state.code}`;
}

/** A player is there, and a stranger could take a seat or watch. */
function belongsOnList(state: RoomState, { online }: Presence): boolean {
  const isOpen = state.seats.includes(null) ? state.challenge === undefined : state.watchable;
  return isOpen && state.phase !== "ended" && online.includes(true);
}
