/** Makes an account, and signs it in. */
import { accept, refuse, type Result } from "../../shared/core/result.ts";
import {
  checkAccountName,
  checkNewPassword,
  type Account,
} from "../../shared/protocol/accounts.ts";
import { accountPlayerId } from "../../shared/room/player-id.ts";
import type { Database } from "../database/database.ts";
import { lockName } from "../database/locks.ts";
import type { AccountContext, Visitor } from "./context.ts";
import { openSession } from "./credentials.ts";
import { describeAccount, isReserved, lookAlikeKeysOf, nameKeyOf } from "./names.ts";
import { newId, newRecoveryCode, recoveryHashOf } from "./secrets.ts";

/** `session` is the cookie's value. */
export interface SignedIn {
  account: Account;
  session: string;
}

export async function signUp(
  { database, accountLimits, hasher, safeguards }: AccountContext,
  visitor: Visitor,
  fields: { name: string; password: string; bot?: boolean },
): Promise<Result<SignedIn & { recoveryCode: string }>> {
  const checked =
    safeguards.sanctions.checkBan(null, visitor.address) ?? checkAccountName(fields.name);
  if (!checked.ok) return checked;
  const name = checked.value;
  const obscene = safeguards.checkPublicText("name", name);
  if (obscene) return obscene;
  const password = checkNewPassword(fields.password, name);
  if (!password.ok) return password;
  // Also asked before the slow hash, so that trying out names costs nobody a wait.
  if (await isTaken(database, name)) return refuse("name-taken", undefined, { field: "name" });
  const passwordHash =
    accountLimits.chargeSignUp(visitor.address) ??
    (await hasher.hash(visitor.address, password.value));
  if (!passwordHash.ok) return passwordHash;

  const recoveryCode = newRecoveryCode();
  const row = {
    id: accountPlayerId(fields.bot ? "bot" : "person", newId()),
    name,
    nameKey: nameKeyOf(name),
    bot: Number(fields.bot ?? false),
    passwordHash: passwordHash.value,
    recoveryHash: recoveryHashOf(recoveryCode),
    createdAt: Date.now(),
  };
  return database.transaction().execute(async (transaction) => {
    await lockName(transaction, "account names");
    if (await isTaken(transaction, name)) return refuse("name-taken", undefined, { field: "name" });
    await transaction.insertInto("accounts").values(row).execute();
    const keys = lookAlikeKeysOf(name).map((key) => ({ key, account: row.id }));
    await transaction.insertInto("lookAlikes").values(keys).execute();
    const session = await openSession(transaction, row.id, visitor);
    return accept({ account: describeAccount(row), recoveryCode, session });
  });
}

async function isTaken(database: Database, name: string): Promise<boolean> {
  if (isReserved(name)) return true;
  const holder = await database
    .selectFrom("lookAlikes")
    .select("account")
    .where("key", "in", lookAlikeKeysOf(name))
    .union(
      database
        .selectFrom("accounts")
        .select("id as account")
        .where("nameKey", "=", nameKeyOf(name)),
    )
    .executeTakeFirst();
  return holder !== undefined;
}
