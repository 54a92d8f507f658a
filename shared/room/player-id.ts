/**
 * What a seat's opaque id says of its holder. A guest's is a digest, which never has a colon. So a
 * log tells accounts from guests with no new field, and release 1 can still serve their rooms.
 */
import type { AccountKind } from "../protocol/view.ts";

const PREFIXES: Record<AccountKind, string> = { person: "account:", bot: "bot:" };

/** Holds the seats of every account that has been erased. */
export const ERASED_PLAYER = "erased";

/** Holds the seat of a race's fleet, which no connection can have. */
export const RACE_FLEET = "race";

export function accountPlayerId(kind: AccountKind, token: string): string {
  return PREFIXES[kind] + token;
}

/** Null for a guest, the computer, and an erased account. */
export function accountKindOf(player: string): AccountKind | null {
  if (player.startsWith(PREFIXES.person)) return "person";
  return player.startsWith(PREFIXES.bot) ? "bot" : null;
}

export function isAccount(player: string): boolean {
  return accountKindOf(player) !== null;
}
