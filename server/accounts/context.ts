/** What the account operations share, and who asks for them. */
import type { Database } from "../database/database.ts";
import type { AccountRow } from "../database/tables.ts";
import type { AccountLimits } from "../limits/account-limits.ts";
import type { Safeguards } from "../safeguards/safeguards.ts";
import type { PasswordHasher } from "./password-hasher.ts";
import type { SignIns } from "./sign-ins.ts";

export interface AccountContext {
  database: Database;
  accountLimits: AccountLimits;
  hasher: PasswordHasher;
  safeguards: Safeguards;
  signIns: SignIns;
}

export interface Visitor {
  /** As limits count it. */
  address: string;
  userAgent: string;
}

export type PublicAccountRow = Pick<AccountRow, "id" | "name" | "bot" | "createdAt">;

/** An account, and the session or token that stands for it. */
export interface SignIn {
  account: PublicAccountRow;
  credential: string;
}
