/** What the computer may know, and what it can hide. */
import { expect, test } from "vitest";
import { checkFleet } from "../../../shared/game/fleet.ts";
import { randomFleet } from "../../../shared/game/placement.ts";
import { seededRandom } from "../../../shared/game/random.ts";
import { resolveRules } from "../../../shared/game/resolve-rules.ts";
import { LIMITS } from "../../../shared/core/limits.ts";
import { BOT_LEVELS } from "../../../shared/protocol/view.ts";
import * as computer from "../../../shared/room/computer.ts";
import { evolve } from "../../../shared/room/evolve.ts";
import { unpackShot } from "../../../shared/room/packed-shot.ts";
import { openingFacts } from "../../../shared/room/seating.ts";
import { emptyRoom } from "../../../shared/room/state.ts";
import { valueOf } from "../../support/simulation.ts";

/** The computer's shots at a fleet, always from the same run of chance. */
function hunt(level, ships) {
  const opening = { rules: valueOf(resolveRules({ mode: "hunt" })) };
  const occupants = [{ player: "person", name: null, bot: null }, computer.computerOccupant(level)];
  const placed = { type: "placed", seat: 0, ships, salt: "0".repeat(32) };
  const [room, random] = [emptyRoom("ROOMCODE", opening), seededRandom(1)];
  const apply = (facts) => facts.forEach((fact) => evolve(room, fact, 0));
  apply(openingFacts(opening, occupants, placed));
  while (room.phase === "firing") {
    apply(computer.decideComputerShots(room, computer.computerToMove(room), random));
  }
  return room.seats[1].shots.map(unpackShot);
}

test.each(BOT_LEVELS)("%s fires alike at two fleets until a result tells them apart", (level) => {
  const rules = valueOf(resolveRules());
  let compared = 0;
  for (let seed = 0; seed < 10; seed++) {
    // Only the patrol boat differs, so the two games stay the same for long.
    const ships = valueOf(randomFleet(rules, seededRandom(seed)));
    const moved = (col) => ships.with(-1, { row: seed, col, direction: "E", length: 2 });
    const twin = [0, 2, 4, 6, 8].map(moved).find((fleet) => checkFleet(fleet, rules).ok) ?? ships;
    const [one, other] = [hunt(level, ships), hunt(level, twin)];
    for (const [index, { row, col, result }] of one.entries()) {
      expect(other[index]).toMatchObject({ row, col });
      if (twin !== ships) compared++;
      if (other[index].result !== result) break;
    }
  }
  expect(compared).toBeGreaterThan(50);
});

test.each([true, false])("it hides a fleet on the smallest boards (touching: %s)", (touching) => {
  for (let size = LIMITS.minSize; size <= 7; size++) {
    const rules = valueOf(resolveRules({ preset: "hunt", size, touching }));
    const mover = { seat: 0, level: "expert" };
    const { ships } = valueOf(computer.decideComputerFleet(rules, mover, seededRandom(size)));
    expect(checkFleet(ships, rules).ok).toBe(true);
  }
});
