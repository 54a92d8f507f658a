/** Random tokens, from the one cryptographic source that browsers also offer over plain HTTP. */
import { randomFrom, randomToken } from "../../shared/game/random.ts";

export const secureRandom = randomFrom((words) => crypto.getRandomValues(words));

export function newToken(length: number): string {
  return randomToken(length, secureRandom);
}

/** A secret for a new player. Store it: the same secret has the same seats on any device. */
export function newSecret(): string {
  return newToken(32);
}
