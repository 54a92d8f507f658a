/**
 * A bounded search for some way to fit a fleet on a board.
 *
 * Ships that may not touch are each given a margin of one cell below and to the right, on a board
 * one cell larger. They keep apart exactly when those rectangles do not overlap, so one search
 * serves both rules.
 */
import { shuffled, type Random } from "./random.ts";
import { longestFirst, type Ship } from "./ship.ts";

const MAX_STEPS = 60_000;

/** The cells that ships and their margins cover. */
export class Footprints {
  readonly side: number;
  readonly #margin: number;
  readonly #covered: Uint8Array;

  constructor(size: number, touching: boolean) {
    this.#margin = touching ? 0 : 1;
    this.side = size + this.#margin;
    this.#covered = new Uint8Array(this.side * this.side);
  }

  areaOf(length: number): number {
    return (length + this.#margin) * (1 + this.#margin);
  }

  isCovered(index: number): boolean {
    return this.#covered[index] === 1;
  }

  /** Whether a ship that points E or S stays on the board and clear of the others. */
  hasRoomFor(ship: Ship): boolean {
    const bottom = this.#bottomOf(ship);
    const right = this.#rightOf(ship);
    if (bottom > this.side || right > this.side) return false;
    for (let row = ship.row; row < bottom; row++) {
      for (let col = ship.col; col < right; col++) {
        if (this.isCovered(row * this.side + col)) return false;
      }
    }
    return true;
  }

  add(ship: Ship): void {
    this.#mark(ship, 1);
  }

  remove(ship: Ship): void {
    this.#mark(ship, 0);
  }

  clear(): void {
    this.#covered.fill(0);
  }

  #mark(ship: Ship, value: number): void {
    const bottom = this.#bottomOf(ship);
    const right = this.#rightOf(ship);
    for (let row = ship.row; row < bottom; row++) {
      for (let col = ship.col; col < right; col++) this.#covered[row * this.side + col] = value;
    }
  }

  #bottomOf(ship: Ship): number {
    return ship.row + (ship.direction === "S" ? ship.length : 1) + this.#margin;
  }

  #rightOf(ship: Ship): number {
    return ship.col + (ship.direction === "E" ? ship.length : 1) + this.#margin;
  }
}

/**
 * Backtracking in reading order: each free cell starts a ship or stays water. Without `random` the
 * result is deterministic, so a fleet that fitted when its room opened can always be placed.
 */
export function packFleet(
  lengths: readonly number[],
  { size, touching }: { size: number; touching: boolean },
  random?: Random,
): Ship[] | null {
  const footprints = new Footprints(size, touching);
  const { side } = footprints;
  const kinds = [...new Set(longestFirst(lengths))].map((length) => ({
    length,
    left: lengths.filter((other) => other === length).length,
  }));
  const options = kinds.flatMap((kind) =>
    (kind.length === 1 ? (["E"] as const) : (["E", "S"] as const)).map((direction) => ({
      kind,
      direction,
    })),
  );
  const ships: Ship[] = [];
  let steps = 0;

  function fillFrom(start: number, spareCells: number): boolean {
    if (ships.length === lengths.length) return true;
    for (let index = start; index < side * side && spareCells >= 0; index++) {
      if (++steps > MAX_STEPS) return false;
      if (footprints.isCovered(index)) continue;
      for (const { kind, direction } of random ? shuffled(options, random) : options) {
        if (kind.left === 0) continue;
        const { length } = kind;
        const ship = { row: Math.floor(index / side), col: index % side, direction, length };
        if (!footprints.hasRoomFor(ship)) continue;
        footprints.add(ship);
        ships.push(ship);
        kind.left--;
        if (fillFrom(index + 1, spareCells)) return true;
        kind.left++;
        ships.pop();
        footprints.remove(ship);
      }
      spareCells--;
    }
    return false;
  }

  const needed = lengths.reduce((sum, length) => sum + footprints.areaOf(length), 0);
  return fillFrom(0, side * side - needed) ? ships : null;
}
