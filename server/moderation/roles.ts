/** Who is a moderator, and what only the operator's shell can do to an account. */
import { accept, refuse, type Result } from "../../shared/core/result.ts";
import { PasswordHasher } from "../accounts/password-hasher.ts";
import { replaceAllCredentials } from "../accounts/passwords.ts";
import { newRecoveryCode } from "../accounts/secrets.ts";
import type { Database } from "../database/database.ts";
import { lockAccount } from "../database/locks.ts";
import { writeAudit } from "./audit.ts";
import type { Decision } from "./context.ts";
import { labelOf, type Subject } from "./subjects.ts";

/** It is asked on every request and never cached, so a role that is taken away ends at once. */
export async function isModerator(database: Database, account: string): Promise<boolean> {
  const query = database.selectFrom("moderators").select("account").where("account", "=", account);
  return (await query.executeTakeFirst()) !== undefined;
}

export function setModerator(
  database: Database,
  decision: Decision,
  subject: Subject,
  isOne: boolean,
): Promise<Result<object>> {
  const account = subject.player;
  return database.transaction().execute(async (transaction) => {
    await lockAccount(transaction, account);
    if ((await isModerator(transaction, account)) === isOne) {
      return isOne ? accept({}) : refuse("not-found", `${labelOf(subject)} is not a moderator.`);
    }
    await (
      isOne
        ? transaction.insertInto("moderators").values({ account, createdAt: Date.now() })
        : transaction.deleteFrom("moderators").where("account", "=", account)
    ).execute();
    const action = isOne ? "grant moderator" : "revoke moderator";
    await writeAudit(transaction, decision, { action, subject: account, label: labelOf(subject) });
    return accept({});
  });
}

/** The account may have been stolen, so every session, token and passkey ends too. */
export async function resetPassword(
  database: Database,
  decision: Decision,
  subject: Subject,
): Promise<Result<{ password: string; recoveryCode: string }>> {
  const password = newRecoveryCode().toLowerCase();
  const hash = await new PasswordHasher().hash("", password);
  if (!hash.ok) return hash;
  return database.transaction().execute(async (transaction) => {
    const recoveryCode = await replaceAllCredentials(transaction, subject.player, hash.value);
    const entry = { action: "reset password", subject: subject.player, label: labelOf(subject) };
    await writeAudit(transaction, decision, entry);
    return accept({ password, recoveryCode });
  });
}
