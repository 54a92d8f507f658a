/** The digests that stand for a player and for a command in a log. Both are part of its format. */
import { hash } from "node:crypto";

export const KEY_LENGTH = 11;

export function playerOf(secret: string): string {
  return hash("sha256", secret, "base64url");
}

/** 66 bits, of which nobody can aim at another player's, since a player's id is never shown. */
export function commandKey(player: string, command: string, id: string): string {
  return hash("sha256", `${player} ${command} ${id}`, "base64url").slice(0, KEY_LENGTH);
}
