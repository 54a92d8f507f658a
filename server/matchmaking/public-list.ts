/** Reads the public list of rooms, a page at a time. Each listed room writes its own entry. */
import type { Listing, ListingPage } from "../../shared/protocol/listing.ts";
import type { Listings } from "../store/lobby.ts";

export async function readPublicList(
  listings: Listings,
  { after, limit }: { after: string; limit: number },
): Promise<ListingPage> {
  const found = await listings.page(after, limit + 1);
  return {
    rooms: found.slice(0, limit).map(([, listing]) => JSON.parse(listing) as Listing),
    next: found.length > limit ? (found[limit - 1]?.[0] ?? null) : null,
  };
}
