/** Random fleets. */
import { accept, refuse, type Result } from "../core/result.ts";
import { type FleetRules } from "./fleet.ts";
import { listLengths } from "./list-lengths.ts";
import { Footprints, packFleet } from "./packing.ts";
import type { Random } from "./random.ts";
import { CLASSIC_FLEET } from "./rules.ts";
import { longestFirst, normaliseShip, type Ship } from "./ship.ts";

// The tightest preset, sea-battle, needs about 16,000 draws on average.
const MAX_DRAWS = 250_000;
/**
 * Drawing stops after this many unless a fleet has come within two ships of complete, as one does in
 * under 2,000 for sea-battle. When it stops has no bearing on which fleet it gives.
 */
const TRIAL_DRAWS = 20_000;
const MOVES_PER_SHIP = 200;

/**
 * A fleet drawn uniformly from all legal ones, longest ship first. A fleet too dense for that is
 * packed by search and then shuffled by random moves, which is not exactly uniform. Under `fleet:
 * "any"` the lengths are the classic ones.
 */
export function randomFleet(rules: FleetRules, random: Random): Result<Ship[]> {
  const lengths = longestFirst(rules.fleet === "any" ? CLASSIC_FLEET : rules.fleet);
  const packed = packFleet(lengths, rules);
  if (!packed) {
    const message = `Ships of ${listLengths(lengths)} do not fit on this board.`;
    return refuse("bad-fleet", message, { cause: "no-fit", lengths });
  }
  const ships =
    drawShips(lengths, rules, random) ??
    moveAtRandom(
      rotateOrMirror(packFleet(lengths, rules, random) ?? packed, rules, random),
      rules,
      random,
    );
  return accept(ships.sort((a, b) => b.length - a.length));
}

/** Whether the fleet is so few and so sparse that a handful of draws gives a legal one. */
export function isQuickToDraw({ size, fleet, touching }: FleetRules): boolean {
  const lengths = fleet === "any" ? CLASSIC_FLEET : fleet;
  const cells = lengths.reduce((sum, length) => sum + length, 0);
  return touching && lengths.length <= 10 && cells <= (size * size) / 5;
}

/** Any position on an empty board, each as likely as the others. */
export function randomShip(length: number, size: number, random: Random): Ship {
  const lane = random(size);
  const offset = random(size - length + 1);
  return length === 1 || random(2) === 0
    ? { row: lane, col: offset, direction: "E", length }
    : { row: offset, col: lane, direction: "S", length };
}

/**
 * Rejection sampling: uniform over all legal fleets, unless `keeps` rejects some placements. Null
 * after `maxDraws` ship draws, or sooner if success is unlikely.
 */
export function drawShips(
  lengths: number[],
  rules: FleetRules,
  random: Random,
  { maxDraws = MAX_DRAWS, keeps }: { maxDraws?: number; keeps?: (ship: Ship) => boolean } = {},
): Ship[] | null {
  const footprints = new Footprints(rules.size, rules.touching);
  let ships: Ship[] = [];
  let cameClose = false;
  for (let draws = 0; draws < maxDraws && (cameClose || draws < TRIAL_DRAWS); draws++) {
    const length = lengths[ships.length];
    if (length === undefined) return ships;
    const ship = randomShip(length, rules.size, random);
    if (keeps && !keeps(ship)) continue;
    if (footprints.hasRoomFor(ship)) {
      footprints.add(ship);
      ships.push(ship);
      cameClose ||= ships.length >= lengths.length - 2;
    } else {
      // Redrawing only this ship would favour fleets whose first ships leave it little room.
      footprints.clear();
      ships = [];
    }
  }
  return null;
}

/** One of the board's eight symmetries, because the search crowds ships into the top rows. */
function rotateOrMirror(ships: Ship[], { size }: FleetRules, random: Random): Ship[] {
  const [flipRows, flipCols, transpose] = [random(2), random(2), random(2)];
  return ships.map(({ row, col, direction, length }) => {
    const across = direction === "E";
    const top = flipRows ? size - row - (across ? 1 : length) : row;
    const left = flipCols ? size - col - (across ? length : 1) : col;
    return transpose
      ? normaliseShip({ row: left, col: top, direction: across ? "S" : "E", length })
      : { row: top, col: left, direction, length };
  });
}

/**
 * Moves ships to random free places: a Markov chain that tends towards the uniform distribution.
 */
function moveAtRandom(ships: Ship[], { size, touching }: FleetRules, random: Random): Ship[] {
  const footprints = new Footprints(size, touching);
  for (const ship of ships) footprints.add(ship);
  for (let round = 0; round < MOVES_PER_SHIP; round++) {
    ships = ships.map((ship) => {
      footprints.remove(ship);
      const moved = randomShip(ship.length, size, random);
      const kept = footprints.hasRoomFor(moved) ? moved : ship;
      footprints.add(kept);
      return kept;
    });
  }
  return ships;
}
