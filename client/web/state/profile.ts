/** What the browser remembers of its player, apart from the seats. */
import { LIMITS } from "../../../shared/core/limits.ts";
import { newSecret } from "../../sdk/index.ts";
import type { Records } from "./storage.ts";

export interface Profile {
  name(): string;
  setName(name: string): void;
  /** Every tab queues under this one, so that a quick match never pairs a browser with itself. */
  queueSecret(): string;
}

export function openProfile(records: Records): Profile {
  return {
    name() {
      const { name } = records.read("profile");
      return typeof name === "string" ? name : "";
    },
    setName: (name) => records.write("profile", { name }),
    queueSecret() {
      const { secret: stored } = records.read("profile");
      if (isSecret(stored)) return stored;
      const secret = newSecret();
      records.write("profile", { secret });
      return secret;
    },
  };
}

export function isSecret(value: unknown): value is string {
  if (typeof value !== "string") return false;
  return value.length >= LIMITS.minSecretCharacters && value.length <= LIMITS.maxSecretCharacters;
}
