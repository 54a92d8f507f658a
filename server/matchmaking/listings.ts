/** The public list of rooms. A room is on it for as long as a node that holds it renews its lease. */
import type { Listing, ListingPage } from "../../shared/protocol/listing.ts";
import { accept, refuse, type Result } from "../../shared/core/result.ts";
import type { Presence } from "../../shared/protocol/view.ts";
import { listingOf } from "../../shared/room/disclose.ts";
import type { RoomState } from "../../shared/room/state.ts";
import type { Ledger } from "../rooms/log/room-log.ts";
import type { Listings } from "../store/lobby.ts";

const LEASE_MS = 25_000;
const RENEW_EVERY_MS = 10_000;
const USUAL_PAGE = 20;
const LARGEST_PAGE = 100;
/** Positions count down from here, so that the newest room sorts first. */
const END_OF_TIME = 10 ** 14 - 1;

export class RoomListing {
  readonly #listings: Listings;
  /** What was last written, in as much detail as must show at once; null for nothing. */
  #outline: string | null = null;
  #writtenAt = 0;

  constructor(listings: Listings) {
    this.#listings = listings;
  }

  /** Writes only when something is due. A failed write is made good by the next renewal. */
  update({ state, openedAt }: Ledger, presence: Presence): void {
    const outline = isOfInterest(state, presence)
      ? state.phase + state.seats.map(Boolean).join()
      : null;
    const isFresh = outline === null || Date.now() - this.#writtenAt < RENEW_EVERY_MS;
    if (outline === this.#outline && isFresh) return;
    this.#outline = outline;
    this.#writtenAt = Date.now();
    const listing = outline === null ? null : JSON.stringify(listingOf(state, presence));
    const position = `${END_OF_TIME - openedAt}${state.code}`;
    this.#listings.put(position, listing, LEASE_MS).catch(() => undefined);
  }
}

/** A player is there, and a stranger could take a seat or watch. */
function isOfInterest({ phase, seats, watchable }: RoomState, { online }: Presence): boolean {
  return phase !== "ended" && online.includes(true) && (watchable || seats.includes(null));
}

export async function readListings(
  listings: Listings,
  { after = "", limit = String(USUAL_PAGE) }: Record<string, unknown>,
): Promise<Result<ListingPage>> {
  const count = typeof limit === "string" && /^\d+$/.test(limit) ? Number(limit) : 0;
  if (count < 1 || count > LARGEST_PAGE) {
    return refuse("bad-request", `"limit" must be 1 to ${LARGEST_PAGE}.`, { field: "limit" });
  }
  if (typeof after !== "string" || !/^\w{0,32}$/.test(after)) {
    return refuse("bad-request", '"after" must be the "next" of a page.', { field: "after" });
  }
  const found = await listings.page(after, count + 1);
  return accept({
    rooms: found.slice(0, count).map(([, listing]) => JSON.parse(listing) as Listing),
    next: found.length > count ? (found[count - 1]?.[0] ?? null) : null,
  });
}
