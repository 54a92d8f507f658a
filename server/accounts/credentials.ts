/** Sessions, which browsers hold in a cookie, and tokens, which programs hold. */
import Bowser from "bowser";
import { LIMITS } from "../../shared/core/limits.ts";
import { accept, refuse, type Result } from "../../shared/core/result.ts";
import type { Credential } from "../../shared/protocol/accounts.ts";
import type { Database } from "../database/database.ts";
import { lockAccount } from "../database/locks.ts";
import type { CredentialRow } from "../database/tables.ts";
import type { AccountContext, SignIn, Visitor } from "./context.ts";
import { hashOf, newCredentialSecret, newId } from "./secrets.ts";

type Kind = CredentialRow["kind"];

/** Gives the cookie's value. The session that was used longest ago makes room for it. */
export async function openSession(
  transaction: Database,
  account: string,
  { userAgent }: Visitor,
): Promise<string> {
  const held = await credentialsOf(transaction, account, "session");
  for (const { id } of held.slice(LIMITS.sessionsPerAccount - 1)) {
    await transaction.deleteFrom("credentials").where("id", "=", id).execute();
  }
  return (await insertCredential(transaction, account, "session", deviceOf(userAgent))).token;
}

/**
 * Locks the account, and gives whether the sign-in still stands. A request that was let in just
 * before a recovery would otherwise leave a thief a new way in.
 */
export async function lockSignIn(transaction: Database, signIn: SignIn): Promise<boolean> {
  await lockAccount(transaction, signIn.account.id);
  const query = transaction.selectFrom("credentials").select("id");
  return (await query.where("id", "=", signIn.credential).execute()).length > 0;
}

export function createToken(
  { database }: AccountContext,
  signIn: SignIn,
  label: string,
): Promise<Result<{ id: string; token: string }>> {
  const { account } = signIn;
  return database.transaction().execute(async (transaction) => {
    if (!(await lockSignIn(transaction, signIn))) return refuse("not-signed-in");
    const limit = LIMITS.tokensPerAccount;
    if ((await credentialsOf(transaction, account.id, "token")).length >= limit) {
      const message = `An account has at most ${limit} tokens. Revoke one first.`;
      return refuse("too-large", message, { cause: "too-many-tokens", limit });
    }
    return accept(await insertCredential(transaction, account.id, "token", label));
  });
}

export async function listCredentials(
  database: Database,
  { account, credential }: SignIn,
  kind: Kind,
): Promise<Credential[]> {
  const rows = await credentialsOf(database, account.id, kind);
  return rows.map((row) => ({ ...row, current: row.id === credential }));
}

export async function revokeCredential(
  { database, signIns }: AccountContext,
  { account }: SignIn,
  id: string,
): Promise<Result<object>> {
  const revoked = await database
    .deleteFrom("credentials")
    .where((eb) => eb.and({ id, account: account.id }))
    .returning("id")
    .executeTakeFirst();
  if (!revoked) return refuse("not-found", "You have no such sign-in or token.");
  signIns.announceRevocation(account.id);
  return accept({});
}

/** Such as "Firefox, Android". Nothing else of the header is kept. */
export function deviceOf(userAgent: string): string {
  if (userAgent === "") return "";
  const { browser, os } = Bowser.parse(userAgent.slice(0, 300));
  // For a browser that it does not know, the parser gives a part of the header.
  const known = Object.values(Bowser.BROWSER_MAP).includes(browser.name ?? "");
  return [known && browser.name, os.name].filter(Boolean).join(", ");
}

function credentialsOf(
  database: Database,
  account: string,
  kind: Kind,
): Promise<Omit<Credential, "current">[]> {
  return database
    .selectFrom("credentials")
    .select(["id", "label", "createdAt", "usedAt"])
    .where((eb) => eb.and({ account, kind }))
    .orderBy("usedAt", "desc")
    .execute();
}

async function insertCredential(
  database: Database,
  account: string,
  kind: Kind,
  label: string,
): Promise<{ id: string; token: string }> {
  const [id, token, now] = [newId(), newCredentialSecret(kind), Date.now()];
  const times = { createdAt: now, usedAt: now, onlineUntil: 0 };
  await database
    .insertInto("credentials")
    .values({ id, account, kind, label, hash: hashOf(token), ...times })
    .execute();
  return { id, token };
}
