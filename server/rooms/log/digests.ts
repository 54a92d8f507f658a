/** The digests that stand for a guest and for a command in a log. Both are part of its format. */
import { hash } from "node:crypto";

export const KEY_LENGTH = 11;

/** The opaque id that a guest's seats hold. */
export function playerOf(secret: string): string {
  return hash("sha256", secret, "base64url");
}

/**
 * A command's idempotency key, of 66 bits. Nobody can choose an `id` whose key collides with
 * another player's, because a player's id is never shown.
 */
export function commandKey(player: string, command: string, id: string): string {
  return hash("sha256", `${player} ${command} ${id}`, "base64url").slice(0, KEY_LENGTH);
}
