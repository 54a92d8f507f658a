/** Random tokens, from the one cryptographic source that browsers also offer over plain HTTP. */
import { randomFrom, randomToken } from "../../shared/game/random.ts";

const secureRandom = randomFrom((words) => crypto.getRandomValues(words));

export function newToken(length: number): string {
  return randomToken(length, secureRandom);
}

/** A new player. Keep it: the same secret has the same seats from any device. */
export function newSecret(): string {
  return newToken(32);
}
