/** Finds an account by its name, and tells which names are too alike to belong to two accounts. */
import unhomoglyph from "unhomoglyph";
import { refuse, type Refused } from "../../shared/core/result.ts";
import { checkAccountName, type Account } from "../../shared/protocol/accounts.ts";
import type { Database } from "../database/database.ts";
import type { AccountRow } from "../database/tables.ts";
import type { PublicAccountRow } from "./context.ts";

/** They would pass for the service, or for somebody with no account. */
const RESERVED = ["admin", "administrator", "moderator", "battleship", "computer", "anonymous"];
const RESERVED_KEYS = new Set(RESERVED.flatMap(lookAlikeKeysOf));

/** Through upper case, so that "ß" and "SS" agree. */
export function nameKeyOf(name: string): string {
  return name.trim().normalize("NFKC").toUpperCase().toLowerCase();
}

/**
 * Unicode's confusable skeletons of the name as typed, in upper case and in lower case. One is not
 * enough: "Ian" looks like "lan", and is "ian" in another case.
 */
export function lookAlikeKeysOf(name: string): string[] {
  const typed = name.normalize("NFKD");
  const forms = [typed, typed.toUpperCase(), typed.toLowerCase()];
  const keys = forms.map((form) => unhomoglyph(unhomoglyph(form).toLowerCase()).normalize("NFD"));
  return [...new Set(keys)].sort();
}

export function isReserved(name: string): boolean {
  return lookAlikeKeysOf(name).some((key) => RESERVED_KEYS.has(key));
}

export async function findAccount(database: Database, name: string): Promise<AccountRow | null> {
  if (!checkAccountName(name).ok) return null;
  const query = database.selectFrom("accounts").selectAll().where("nameKey", "=", nameKeyOf(name));
  return (await query.executeTakeFirst()) ?? null;
}

export function noSuchPlayer(): Refused {
  return refuse("not-found", "No player has that name.", { cause: "no-such-player" });
}

export function describeAccount({ name, bot, createdAt }: PublicAccountRow): Account {
  return { name, bot: bot === 1, createdAt };
}
