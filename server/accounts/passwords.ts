/** Signing in with a password, changing it, and replacing a lost one with the recovery code. */
import { accept, refuse, type Result } from "../../shared/core/result.ts";
import { checkNewPassword } from "../../shared/protocol/accounts.ts";
import type { Database } from "../database/database.ts";
import { lockAccount } from "../database/locks.ts";
import type { AccountRow } from "../database/tables.ts";
import type { AccountContext, SignIn, Visitor } from "./context.ts";
import { openSession } from "./credentials.ts";
import { describeAccount, findAccount } from "./names.ts";
import { newRecoveryCode, recoveryHashOf } from "./secrets.ts";
import type { SignedIn } from "./sign-up.ts";

interface Login {
  name: string;
  password: string;
}

/** Names are public, so one that nobody has needs no hash to hide the fact. */
export async function checkPassword(
  { database, accountLimits, hasher }: AccountContext,
  { address }: Visitor,
  { name, password }: Login,
): Promise<Result<AccountRow>> {
  const account = await findAccount(database, name);
  if (!account) return accountLimits.chargeGuess(address, name) ?? refuse("wrong-password");
  const refused = accountLimits.chargeGuess(address, account.id);
  if (refused) return refused;
  const isRight = await hasher.verify(address, password, account.passwordHash);
  if (isRight.ok && !isRight.value) return refuse("wrong-password");
  accountLimits.refundGuess(address, account.id);
  return isRight.ok ? accept(account) : isRight;
}

/** Runs `change` with the account locked, unless the password that was checked has changed since. */
export function whileUnchanged<T>(
  database: Database,
  checked: AccountRow,
  change: (transaction: Database) => Promise<T>,
): Promise<Result<T>> {
  return database.transaction().execute(async (transaction) => {
    const account = await lockAccount(transaction, checked.id);
    if (account?.passwordHash !== checked.passwordHash) return refuse("wrong-password");
    return accept(await change(transaction));
  });
}

export async function signInWithPassword(
  context: AccountContext,
  visitor: Visitor,
  login: Login,
): Promise<Result<SignedIn>> {
  const account = await checkPassword(context, visitor, login);
  if (!account.ok) return account;
  const banned = context.safeguards.sanctions.checkBan(account.value.id);
  if (banned) return banned;
  return whileUnchanged(context.database, account.value, async (transaction) => ({
    account: describeAccount(account.value),
    session: await openSession(transaction, account.value.id, visitor),
  }));
}

/** Ends every other browser's sign-in. Tokens and passkeys stay. */
export async function changePassword(
  context: AccountContext,
  visitor: Visitor,
  { account: { id, name }, credential }: SignIn,
  fields: { password: string; newPassword: string },
): Promise<Result<object>> {
  const newPassword = checkNewPassword(fields.newPassword, name);
  if (!newPassword.ok) return newPassword;
  const account = await checkPassword(context, visitor, { name, password: fields.password });
  if (!account.ok) return account;
  const hash = await context.hasher.hash(visitor.address, newPassword.value);
  if (!hash.ok) return hash;
  const changed = await whileUnchanged(context.database, account.value, async (transaction) => {
    await updateAccount(transaction, id, { passwordHash: hash.value });
    await transaction
      .deleteFrom("credentials")
      .where((eb) => eb.and({ account: id, kind: "session" }))
      .where("id", "!=", credential)
      .execute();
    return {};
  });
  context.signIns.announceRevocation(id);
  return changed;
}

export async function replaceRecoveryCode(
  context: AccountContext,
  visitor: Visitor,
  login: Login,
): Promise<Result<{ recoveryCode: string }>> {
  const account = await checkPassword(context, visitor, login);
  if (!account.ok) return account;
  const recoveryCode = newRecoveryCode();
  const recoveryHash = recoveryHashOf(recoveryCode);
  return whileUnchanged(context.database, account.value, async (transaction) => {
    await updateAccount(transaction, account.value.id, { recoveryHash });
    return { recoveryCode };
  });
}

/** The account may have been stolen, so every session, token and passkey ends. A code works once. */
export async function recoverAccount(
  { database, hasher, signIns, safeguards }: AccountContext,
  visitor: Visitor,
  fields: Login & { recoveryCode: string },
): Promise<Result<SignedIn & { recoveryCode: string }>> {
  const wrong = refuse("wrong-password", "The name or the recovery code is wrong.", {
    cause: "wrong-recovery-code",
  });
  const account = await findAccount(database, fields.name);
  if (account?.recoveryHash !== recoveryHashOf(fields.recoveryCode)) return wrong;
  const password =
    safeguards.sanctions.checkBan(account.id) ?? checkNewPassword(fields.password, account.name);
  const hash = password.ok ? await hasher.hash(visitor.address, password.value) : password;
  if (!hash.ok) return hash;

  const { id } = account;
  const recovered = await database.transaction().execute(async (transaction) => {
    if ((await lockAccount(transaction, id))?.recoveryHash !== account.recoveryHash) return wrong;
    const recoveryCode = await replaceAllCredentials(transaction, id, hash.value);
    const session = await openSession(transaction, id, visitor);
    return accept({ account: describeAccount(account), recoveryCode, session });
  });
  signIns.announceRevocation(id);
  return recovered;
}

/** Ends every session, token and passkey, and gives the new recovery code. */
export async function replaceAllCredentials(
  transaction: Database,
  id: string,
  passwordHash: string,
): Promise<string> {
  const recoveryCode = newRecoveryCode();
  await updateAccount(transaction, id, {
    passwordHash,
    recoveryHash: recoveryHashOf(recoveryCode),
  });
  await transaction.deleteFrom("credentials").where("account", "=", id).execute();
  await transaction.deleteFrom("passkeys").where("account", "=", id).execute();
  return recoveryCode;
}

async function updateAccount(
  transaction: Database,
  id: string,
  hashes: Partial<AccountRow>,
): Promise<void> {
  await transaction.updateTable("accounts").set(hashes).where("id", "=", id).execute();
}
