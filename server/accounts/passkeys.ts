/** Passkeys: adding one, and signing in with one. A challenge is a row, so any node can check it. */
import type { AuthenticationResponseJSON, RegistrationResponseJSON } from "@simplewebauthn/server";
import { LIMITS } from "../../shared/core/limits.ts";
import { accept, refuse, type Result } from "../../shared/core/result.ts";
import type { Credential } from "../../shared/protocol/accounts.ts";
import type { Database } from "../database/database.ts";
import { lockAccount } from "../database/locks.ts";
import { OutageError } from "../ops/outage-error.ts";
import type { AccountContext, SignIn, Visitor } from "./context.ts";
import { deviceOf, lockSignIn, openSession } from "./credentials.ts";
import { describeAccount } from "./names.ts";
import { checkPassword } from "./passwords.ts";
import type { SignedIn } from "./sign-up.ts";

/** A page that offers passkeys in its name field may stand open for a while. */
const CHALLENGE_MS = 600_000;

const WRONG_PASSKEY = refuse("wrong-password", "That passkey is not accepted here.", {
  cause: "wrong-passkey",
});

/** The origin is the page's, which the route has found to be this server's own. */
export type PageVisitor = Visitor & { page: URL };

/** It takes half a second to load, which a server without passkeys need not spend. */
const library = (): Promise<typeof import("@simplewebauthn/server")> =>
  import("@simplewebauthn/server");

/** Asks for the password, or whoever found a signed-in browser could keep the account. */
export async function beginAddingPasskey(
  context: AccountContext,
  visitor: PageVisitor,
  signIn: SignIn,
  password: string,
): Promise<Result<object>> {
  const { id, name } = signIn.account;
  const checked = await checkPassword(context, visitor, { name, password });
  if (!checked.ok) return checked;
  const held = await listPasskeys(context.database, signIn);
  const options = await (
    await library()
  ).generateRegistrationOptions({
    rpName: "Battleship",
    rpID: visitor.page.hostname,
    userName: name,
    userID: new TextEncoder().encode(id),
    excludeCredentials: held.map((passkey) => ({ id: passkey.id })),
    authenticatorSelection: { residentKey: "required", userVerification: "required" },
  });
  await keepChallenge(context.database, options.challenge, id);
  return accept({ options });
}

export async function addPasskey(
  { database }: AccountContext,
  { page, userAgent }: PageVisitor,
  signIn: SignIn,
  response: RegistrationResponseJSON,
): Promise<Result<{ id: string }>> {
  const account = signIn.account.id;
  const verification = await (
    await library()
  )
    .verifyRegistrationResponse({ response, ...expectationsOf(database, page, account) })
    .catch(unlessOutage);
  if (!verification?.verified) return WRONG_PASSKEY;
  const { id, publicKey, counter } = verification.registrationInfo.credential;
  const [label, now] = [deviceOf(userAgent), Date.now()];
  const key = Buffer.from(publicKey).toString("base64url");

  return database.transaction().execute(async (transaction) => {
    if (!(await lockSignIn(transaction, signIn))) return refuse("not-signed-in");
    const limit = LIMITS.passkeysPerAccount;
    if ((await listPasskeys(transaction, signIn)).length >= limit) {
      const message = `An account has at most ${limit} passkeys. Remove one first.`;
      return refuse("too-large", message, { cause: "too-many-passkeys", limit });
    }
    const added = await transaction
      .insertInto("passkeys")
      .values({ id, account, publicKey: key, counter, label, createdAt: now, usedAt: now })
      .onConflict((conflict) => conflict.doNothing())
      .returning("id")
      .executeTakeFirst();
    return added ? accept(added) : WRONG_PASSKEY;
  });
}

export async function beginPasskeySignIn(
  { database }: AccountContext,
  { page }: PageVisitor,
): Promise<Result<object>> {
  const options = await (
    await library()
  ).generateAuthenticationOptions({
    rpID: page.hostname,
    userVerification: "required",
  });
  await keepChallenge(database, options.challenge, null);
  return accept({ options });
}

export async function signInWithPasskey(
  { database, safeguards }: AccountContext,
  visitor: PageVisitor,
  response: AuthenticationResponseJSON,
): Promise<Result<SignedIn>> {
  const { id } = response;
  const query = database.selectFrom("passkeys").selectAll().where("id", "=", id);
  const passkey = await query.executeTakeFirst();
  if (!passkey) return WRONG_PASSKEY;
  const publicKey = new Uint8Array(Buffer.from(passkey.publicKey, "base64url"));
  const verification = await (
    await library()
  )
    .verifyAuthenticationResponse({
      response,
      credential: { id, publicKey, counter: passkey.counter },
      ...expectationsOf(database, visitor.page, null),
    })
    .catch(unlessOutage);
  if (!verification?.verified) return WRONG_PASSKEY;
  const banned = safeguards.sanctions.checkBan(passkey.account);
  if (banned) return banned;

  return database.transaction().execute(async (transaction) => {
    const account = await lockAccount(transaction, passkey.account);
    const used = await transaction
      .updateTable("passkeys")
      .set({ counter: verification.authenticationInfo.newCounter, usedAt: Date.now() })
      .where("id", "=", id)
      .returning("id")
      .executeTakeFirst();
    if (!account || !used) return WRONG_PASSKEY;
    const session = await openSession(transaction, account.id, visitor);
    return accept({ account: describeAccount(account), session });
  });
}

export async function listPasskeys(database: Database, { account }: SignIn): Promise<Credential[]> {
  const rows = await database
    .selectFrom("passkeys")
    .select(["id", "label", "createdAt", "usedAt"])
    .where("account", "=", account.id)
    .orderBy("createdAt")
    .execute();
  return rows.map((row) => ({ ...row, current: false }));
}

export async function removePasskey(
  database: Database,
  { account }: SignIn,
  id: string,
): Promise<Result<object>> {
  const removed = await database
    .deleteFrom("passkeys")
    .where((eb) => eb.and({ id, account: account.id }))
    .returning("id")
    .executeTakeFirst();
  return removed ? accept({}) : refuse("not-found", "You have no such passkey.");
}

async function keepChallenge(
  database: Database,
  challenge: string,
  account: string | null,
): Promise<void> {
  const row = { challenge, account, expiresAt: Date.now() + CHALLENGE_MS };
  await database.insertInto("passkeyChallenges").values(row).execute();
}

function expectationsOf(
  database: Database,
  page: URL,
  account: string | null,
): {
  expectedOrigin: string;
  expectedRPID: string;
  expectedChallenge: (challenge: string) => Promise<boolean>;
} {
  return {
    expectedOrigin: page.origin,
    expectedRPID: page.hostname,
    async expectedChallenge(challenge) {
      if (!/^[\w-]+$/.test(challenge)) return false;
      const taken = await database
        .deleteFrom("passkeyChallenges")
        .where("challenge", "=", challenge)
        .returningAll()
        .executeTakeFirst();
      return taken?.account === account && taken.expiresAt > Date.now();
    },
  };
}

/** The library throws for each kind of response that it refuses. */
function unlessOutage(error: unknown): null {
  if (error instanceof OutageError) throw error;
  return null;
}
