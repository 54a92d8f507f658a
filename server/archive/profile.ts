/** A player's profile, as its owner or as anybody may see it. */
import { accept, type Result } from "../../shared/core/result.ts";
import type { Profile, Score } from "../../shared/protocol/history.ts";
import { isFollowing, whoIsOnline } from "../accounts/follows.ts";
import { describeAccount, findAccount, noSuchPlayer } from "../accounts/names.ts";
import type { Database } from "../database/database.ts";
import type { Audience } from "../database/tables.ts";
import type { Archive } from "./context.ts";
import { findShownAccount } from "./history.ts";
import { readRatings } from "./ratings.ts";
import { readHabits } from "./totals.ts";

const OPPONENTS_SHOWN = 50;

/** `asker` is the id of the account that asks, if one does. */
export async function readProfile(
  archive: Archive,
  name: string,
  asker: string | null,
): Promise<Result<Profile>> {
  const { database, safeguards } = archive;
  const account = await findShownAccount(archive, name, asker);
  if (!account) return noSuchPlayer();
  const { id } = account;
  const audience: Audience = asker === id ? "owner" : "public";
  const results = await database
    .selectFrom("results")
    .selectAll()
    .where((eb) => eb.and({ account: id, audience }))
    .execute();
  const opponents = await database
    .selectFrom("scores")
    .innerJoin("accounts", "accounts.id", "scores.opponent")
    .select(["opponent", "name", "bot", "games", "wins", "losses"])
    .where((eb) => eb.and({ account: id, audience }))
    .orderBy("games", "desc")
    .limit(OPPONENTS_SHOWN)
    .execute();
  const hunts = results.find(({ preset }) => preset === "hunt");
  return accept({
    ...describeAccount(account),
    online: (await whoIsOnline(database, [id])).has(id),
    followed: asker !== null && (await isFollowing(database, asker, id)),
    ratings: await readRatings(database, id),
    results: Object.fromEntries(
      results.map(({ preset, games, wins, losses, fired, hits }) => {
        return [preset, { games, wins, losses, fired, hits }];
      }),
    ),
    bestHunt:
      hunts?.bestShots && hunts.bestRoom ? { shots: hunts.bestShots, room: hunts.bestRoom } : null,
    opponents: opponents.flatMap(({ opponent, ...score }) =>
      safeguards.hidesName(opponent, score.name, "public")
        ? []
        : { ...score, bot: score.bot === 1 },
    ),
    habits: audience === "owner" ? await readHabits(database, id) : null,
  });
}

/** Of the listed games between two accounts, from the first one's side. */
export async function readListedScore(
  database: Database,
  name: string,
  opponentName: string,
): Promise<Result<Score>> {
  const account = await findAccount(database, name);
  const opponent = await findAccount(database, opponentName);
  if (!account || !opponent) return noSuchPlayer();
  const score = await database
    .selectFrom("scores")
    .select(["games", "wins", "losses"])
    .where((eb) => eb.and({ account: account.id, audience: "public", opponent: opponent.id }))
    .executeTakeFirst();
  return accept(score ?? { games: 0, wins: 0, losses: 0 });
}
