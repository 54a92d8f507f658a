/** What the account routes take and give. A time is in milliseconds since 1970. */
import { LIMITS } from "../core/limits.ts";
import { accept, refuse, type Result } from "../core/result.ts";

export interface Account {
  name: string;
  /** Marked as a program's, and ranked apart. */
  bot: boolean;
  createdAt: number;
}

/** A browser's sign-in, a program's token, or a passkey. */
export interface Credential {
  id: string;
  label: string;
  createdAt: number;
  usedAt: number;
  /** Whether the request that listed it was signed in by it. */
  current: boolean;
}

export interface FollowedPlayer {
  name: string;
  bot: boolean;
  online: boolean;
}

/** A guest's seat, and the proof of it. */
export interface GuestSeat {
  room: string;
  secret: string;
}

/** Letters and digits with a few marks each, and at most one separator between two of them. */
const NAME = /^[\p{L}\p{N}]\p{M}{0,3}(?:[ _.-]?[\p{L}\p{N}]\p{M}{0,3})*$/u;
/** Some letters and marks show nothing. */
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/u;

/** Gives the name as it is stored: trimmed, and with its accents composed. */
export function checkAccountName(typed: string): Result<string> {
  const name = typed.trim().normalize("NFC");
  const { length } = Array.from(name);
  const [min, max] = [LIMITS.minAccountNameCharacters, LIMITS.nameCharacters];
  if (length >= min && length <= max && NAME.test(name) && !INVISIBLE.test(name)) {
    return accept(name);
  }
  const message = `A name has ${min} to ${max} letters and digits, with single spaces, hyphens, underscores or full stops between them.`;
  return refuse("bad-request", message, { field: "name", cause: "bad-name" });
}

export function checkNewPassword(password: string, name: string): Result<string> {
  const limit = LIMITS.minPasswordCharacters;
  if (Array.from(password).length < limit) {
    const message = `A password has at least ${limit} characters.`;
    return refuse("bad-request", message, { field: "password", cause: "short-password", limit });
  }
  if (password.toLowerCase() === name.toLowerCase()) {
    const details = { field: "password", cause: "password-is-name" } as const;
    return refuse("bad-request", "A password must differ from the name.", details);
  }
  return accept(password);
}
