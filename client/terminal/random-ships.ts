/** Places a random fleet for a console game. */
import { randomFleet } from "../../shared/game/placement.ts";
import { randomFrom } from "../../shared/game/random.ts";
import type { Ship } from "../../shared/game/ship.ts";
import { Failure } from "./failure.ts";

export function randomShips(size: number, fleet: readonly number[]): Ship[] {
  const random = randomFrom((words) => crypto.getRandomValues(words));
  const placed = randomFleet({ size, fleet, touching: true }, random);
  if (!placed.ok) throw new Failure(placed.error.message);
  return placed.value;
}
