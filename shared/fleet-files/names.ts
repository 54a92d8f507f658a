/** The lengths that ships' names stand for. */
import { lengthsOf, longestFirst, type Ship } from "../game/ship.ts";
import { excerpt, FileFault, type Fleet, type ListedShip } from "./reading.ts";

export interface NamedShip extends Omit<ListedShip, "length"> {
  name: string;
}

/** Editions of the game differ on the Destroyer, so it has no length of its own. */
const LENGTHS = new Map([
  ["carrier", 5],
  ["aircraftcarrier", 5],
  ["battleship", 4],
  ["cruiser", 3],
  ["submarine", 3],
  ["patrolboat", 2],
  ["destroyer", null],
]);

function keyOf(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

export function isShipName(name: string): boolean {
  return LENGTHS.has(keyOf(name));
}

export function withLengths(named: NamedShip[], fleet: Fleet): ListedShip[] {
  const stranger = named.find(({ name }) => !isShipName(name));
  if (stranger) {
    throw new FileFault(stranger.line, { code: "unknown-ship-name", text: excerpt(stranger.name) });
  }
  const find = (key: string): NamedShip | undefined => named.find((s) => keyOf(s.name) === key);
  const withDestroyerOf = (length: number): ListedShip[] =>
    named.map(({ name, ...ship }) => ({ ...ship, length: LENGTHS.get(keyOf(name)) ?? length }));

  const [destroyer, cruiser, patrolBoat] = ["destroyer", "cruiser", "patrolboat"].map(find);
  if (!destroyer || (cruiser && !patrolBoat)) return withDestroyerOf(2);
  if (patrolBoat && !cruiser) return withDestroyerOf(3);
  const fitting = [2, 3].map(withDestroyerOf).find((ships) => isFleet(ships, fleet));
  if (fitting) return fitting;
  throw new FileFault(destroyer.line, {
    code: "destroyer-length",
    has: cruiser ? "both" : "neither",
    needed: fleet === "any" ? null : longestFirst(fleet),
  });
}

export function isFleet(ships: Ship[], fleet: Fleet): boolean {
  return fleet !== "any" && lengthsOf(ships).join() === longestFirst(fleet).join();
}
