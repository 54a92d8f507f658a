/** Ranks the listed games for somebody who just wants to watch one. */
import { isSlow, presetOf } from "../../shared/game/rules.ts";
import type { Listing } from "../../shared/protocol/listing.ts";
import { FIRST_RATING } from "../../shared/rating/glicko.ts";
import { isFull } from "../../shared/summary/players.ts";
import { nameKeyOf } from "../accounts/names.ts";
import type { Database } from "../database/database.ts";
import { OutageError } from "../ops/outage-error.ts";
import type { Listings } from "../store/lobby.ts";
import { readPublicList } from "./public-list.ts";

const CANDIDATES = 100;
const GIVEN = 10;
/** Each doubling of the spectators is worth this many points of rating. */
const POINTS_PER_DOUBLING = 100;
/** The rating that counts is this many deviations below the estimate, so a newcomer's is low. */
const DEVIATIONS = 1;

/** The best first: live games under fire, then those about to begin, and then slow ones. */
export async function readBestGames(listings: Listings, database?: Database): Promise<Listing[]> {
  const { rooms } = await readPublicList(listings, { after: "", limit: CANDIDATES });
  const games = rooms.filter((listing) => listing.watchable && isFull(listing));
  const ratings = await readSureRatings(games, database);
  const unknown = FIRST_RATING.rating - DEVIATIONS * FIRST_RATING.deviation;
  const ranked = games.map((listing) => {
    const { rules, phase, seats, spectators } = listing;
    const [first = unknown, second = unknown] = seats.map((seat) =>
      seat?.account ? ratings.get(`${presetOf(rules)} ${seat.name}`) : undefined,
    );
    const tier = isSlow(rules) ? 0 : phase === "firing" ? 2 : 1;
    const points = (first + second) / 2 + POINTS_PER_DOUBLING * Math.log2(1 + spectators);
    return { listing, tier, points };
  });
  ranked.sort((a, b) => b.tier - a.tier || b.points - a.points);
  return ranked.slice(0, GIVEN).map(({ listing }) => listing);
}

/** By preset and name. With the database away, games are ranked without them. */
async function readSureRatings(
  games: Listing[],
  database?: Database,
): Promise<Map<string, number>> {
  const keys = games
    .flatMap(({ seats }) => seats)
    .flatMap((seat) => (seat?.account && seat.name ? nameKeyOf(seat.name) : []));
  if (!database || keys.length === 0) return new Map();
  const rows = await database
    .selectFrom("ratings")
    .innerJoin("accounts", "accounts.id", "ratings.account")
    .select(["name", "preset", "rating", "deviation"])
    .where("nameKey", "in", keys)
    .execute()
    .catch((error: unknown) => {
      if (error instanceof OutageError) return [];
      throw error;
    });
  return new Map(
    rows.map((row) => [`${row.preset} ${row.name}`, row.rating - DEVIATIONS * row.deviation]),
  );
}
