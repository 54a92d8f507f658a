/** Reads ratings: a player's, their graph, a game's changes, and the leaderboards. */
import { accept, refuse, type Result } from "../../shared/core/result.ts";
import { DUEL_PRESETS, type DuelPreset } from "../../shared/game/rules.ts";
import type {
  LeaderboardEntry,
  PlayerRating,
  Profile,
  RatingChange,
  RatingPoint,
} from "../../shared/protocol/history.ts";
import {
  afterIdling,
  FIRST_RATING,
  isProvisional,
  LEADERBOARD_DAYS,
} from "../../shared/rating/glicko.ts";
import { findAccount, noSuchPlayer } from "../accounts/names.ts";
import type { Database } from "../database/database.ts";
import type { GameSeatRow, RatingRow } from "../database/tables.ts";
import { DAY_MS } from "../rooms/log/retention.ts";
import type { Archive } from "./context.ts";

export const ACTIVE_MS = LEADERBOARD_DAYS * DAY_MS;
const GRAPH_POINTS = 100;
const SPARE_LEADERS = 50;

export async function readRatings(
  database: Database,
  account: string,
): Promise<Profile["ratings"]> {
  const rows = await database
    .selectFrom("ratings")
    .selectAll()
    .where("account", "=", account)
    .execute();
  const ratingIn = (preset: DuelPreset): PlayerRating =>
    describeRating(rows.find((row) => row.preset === preset));
  return Object.fromEntries(
    DUEL_PRESETS.map((preset) => [preset, ratingIn(preset)]),
  ) as Profile["ratings"];
}

/** Evenly spaced games, the first and the latest among them, oldest first. */
export async function readRatingGraph(
  database: Database,
  name: string,
  preset: DuelPreset,
): Promise<Result<{ points: RatingPoint[] }>> {
  const account = await findAccount(database, name);
  if (!account) return noSuchPlayer();
  const { games } = (await readRatings(database, account.id))[preset];
  const numbers = Array.from({ length: GRAPH_POINTS }, (_, index) => {
    return 1 + Math.round((index * (games - 1)) / (GRAPH_POINTS - 1));
  });
  const points = await database
    .selectFrom("gameSeats")
    .select(["endedAt as at", "ratingAfter as rating", "deviationAfter as deviation"])
    .where((eb) => eb.and({ player: account.id, ratedPreset: preset }))
    .where("ratedNumber", "in", numbers)
    .orderBy("ratedNumber")
    .$castTo<RatingPoint>()
    .execute();
  return accept({ points });
}

/** It leaves out those who are banned, whose games are voided, or whose names must not be shown. */
export async function readLeaderboard(
  { database, safeguards }: Archive,
  { preset, bots, limit }: { preset: DuelPreset; bots: boolean; limit: number },
): Promise<LeaderboardEntry[]> {
  const rows = await database
    .selectFrom("ratings")
    .innerJoin("accounts", "accounts.id", "ratings.account")
    .selectAll("ratings")
    .select("name")
    .where((eb) => eb.and({ preset, board: bots ? "bots" : "people" }))
    .where("playedAt", ">", Date.now() - ACTIVE_MS)
    .orderBy("rating", "desc")
    .limit(limit + SPARE_LEADERS)
    .execute();
  const { sanctions } = safeguards;
  return rows
    .filter(({ account }) => !sanctions.find("ban", account) && !sanctions.find("voiding", account))
    .filter(({ account, name }) => !safeguards.hidesName(account, name, "public"))
    .slice(0, limit)
    .map((row) => ({ name: row.name, bot: bots, ...describeRating(row) }));
}

/** For a room that the caller may see. The changes are null if the game changed no rating. */
export async function readRatingChanges(
  database: Database,
  room: string,
): Promise<Result<{ changes: (RatingChange | null)[] }>> {
  const seats = await database
    .selectFrom("games")
    .innerJoin("gameSeats", "gameSeats.game", "games.id")
    .select(["rated", "ratingBefore", "ratingAfter", "deviationAfter"])
    .where("room", "=", room)
    .orderBy("games.endedAt", "desc")
    .orderBy("seat")
    .limit(2)
    .execute();
  if (seats.length > 0) return accept({ changes: seats.map(ratingChangeOf) });
  return refuse("not-found", "This game has not been archived yet.", { cause: "not-archived" });
}

/** A game that has been voided is no longer `rated`. */
export function ratingChangeOf(
  seat: Pick<GameSeatRow, "ratingBefore" | "ratingAfter" | "deviationAfter"> & { rated: number },
): RatingChange | null {
  const { ratingBefore: before, ratingAfter: after, deviationAfter: deviation } = seat;
  if (seat.rated === 0 || before === null || after === null || deviation === null) return null;
  return { before, after, provisional: isProvisional({ deviation }) };
}

function describeRating(row: RatingRow | undefined): PlayerRating {
  const { rating, deviation } = row ? afterIdling(row, Date.now() - row.playedAt) : FIRST_RATING;
  return { rating, deviation, games: row?.games ?? 0, provisional: isProvisional({ deviation }) };
}
