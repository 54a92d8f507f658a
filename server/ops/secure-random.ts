/** The server's only source of randomness, which is cryptographic. */
import { randomFillSync } from "node:crypto";
import { randomFrom, type Random } from "../../shared/game/random.ts";

export const secureRandom: Random = randomFrom(randomFillSync);
