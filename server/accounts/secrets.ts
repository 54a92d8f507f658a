/** Makes the random secrets of accounts. They are too long to guess, so a fast hash protects them. */
import { hash, randomBytes } from "node:crypto";
import { randomRoomCode } from "../../shared/protocol/room-code.ts";
import { secureRandom } from "../ops/secure-random.ts";

export function newId(): string {
  return randomBytes(12).toString("base64url");
}

/** The prefix tells a person, or a scanner, what they have found. */
export function newCredentialSecret(kind: "session" | "token"): string {
  return `battleship_${kind}_${randomBytes(32).toString("base64url")}`;
}

export function hashOf(secret: string): string {
  return hash("sha256", secret, "base64url");
}

/** 24 characters that cannot be mistaken for each other, in groups of four: 118 bits. */
export function newRecoveryCode(): string {
  const code = Array.from({ length: 3 }, () => randomRoomCode(secureRandom)).join("");
  return code.replace(/.{4}(?!$)/g, "$&-");
}

/** The same whatever the case, spaces and dashes that a person types. */
export function recoveryHashOf(typed: string): string {
  return hashOf(typed.replace(/[\s\p{Dash}]/gu, "").toUpperCase());
}
