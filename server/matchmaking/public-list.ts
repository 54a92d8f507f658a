/** Reads the public list of rooms, a page at a time. Each listed room writes its own entry. */
import { accept, refuse, type Result } from "../../shared/core/result.ts";
import type { Listing, ListingPage } from "../../shared/protocol/listing.ts";
import type { Listings } from "../store/lobby.ts";

const DEFAULT_PAGE_SIZE = 20;
const MAX_PAGE_SIZE = 100;

export async function readPublicList(
  listings: Listings,
  { after = "", limit = String(DEFAULT_PAGE_SIZE) }: Record<string, unknown>,
): Promise<Result<ListingPage>> {
  const count = typeof limit === "string" && /^\d+$/.test(limit) ? Number(limit) : 0;
  if (count < 1 || count > MAX_PAGE_SIZE) {
    return refuse("bad-request", `"limit" must be 1 to ${MAX_PAGE_SIZE}.`, { field: "limit" });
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
