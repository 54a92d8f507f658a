/** Whom an account follows, and who is online. Nobody is told that they are followed. */
import { LIMITS } from "../../shared/core/limits.ts";
import { accept, refuse, type Result } from "../../shared/core/result.ts";
import type { FollowedPlayer } from "../../shared/protocol/accounts.ts";
import type { Database } from "../database/database.ts";
import { lockAccount } from "../database/locks.ts";
import { findAccount, noSuchPlayer } from "./names.ts";

export async function setFollowing(
  database: Database,
  follower: string,
  { name, follows }: { name: string; follows: boolean },
): Promise<Result<object>> {
  const followed = (await findAccount(database, name))?.id;
  if (followed === undefined) return noSuchPlayer();
  if (!follows) {
    await database
      .deleteFrom("follows")
      .where((eb) => eb.and({ follower, followed }))
      .execute();
    return accept({});
  }
  if (followed === follower) return refuse("not-allowed", "You cannot follow yourself.");
  return database.transaction().execute((transaction) => follow(transaction, follower, followed));
}

async function follow(
  transaction: Database,
  follower: string,
  followed: string,
): Promise<Result<object>> {
  // Without the lock, requests that are sent together would all be under the limit.
  if (!(await lockAccount(transaction, follower))) return refuse("not-signed-in");
  const { count } = await transaction
    .selectFrom("follows")
    .select((eb) => eb.fn.countAll<number>().as("count"))
    .where("follower", "=", follower)
    .where("followed", "!=", followed)
    .executeTakeFirstOrThrow();
  const limit = LIMITS.followsPerAccount;
  if (count >= limit) {
    const message = `You can follow at most ${limit} players.`;
    return refuse("too-large", message, { cause: "too-many-follows", limit });
  }
  await transaction
    .insertInto("follows")
    .values({ follower, followed, createdAt: Date.now() })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return accept({});
}

/** Those who are online come first. */
export async function listFollowed(
  database: Database,
  follower: string,
): Promise<FollowedPlayer[]> {
  const rows = await database
    .selectFrom("follows")
    .innerJoin("accounts", "accounts.id", "follows.followed")
    .select(["id", "name", "bot"])
    .where("follower", "=", follower)
    .orderBy("nameKey")
    .execute();
  const online = await whoIsOnline(
    database,
    rows.map(({ id }) => id),
  );
  return rows
    .map(({ id, name, bot }) => ({ name, bot: bot === 1, online: online.has(id) }))
    .sort((a, b) => Number(b.online) - Number(a.online));
}

export async function isFollowing(
  database: Database,
  follower: string,
  followed: string,
): Promise<boolean> {
  const query = database.selectFrom("follows").select("createdAt");
  return (await query.where((eb) => eb.and({ follower, followed })).execute()).length > 0;
}

export async function whoIsOnline(database: Database, accounts: string[]): Promise<Set<string>> {
  if (accounts.length === 0) return new Set();
  const rows = await database
    .selectFrom("credentials")
    .select("account")
    .where("account", "in", accounts)
    .where("onlineUntil", ">", Date.now())
    .execute();
  return new Set(rows.map(({ account }) => account));
}
