/** The cells that a shooter knows to be water without firing at them, and aiming around them. */
import type { ShotResult } from "./board.ts";
import { cellAt, cellIndex, neighboursOf, type Cell } from "./cell.ts";
import type { FleetRules } from "./fleet.ts";
import { shuffled, type Random } from "./random.ts";
import { cellsOf, type Ship } from "./ship.ts";

type BoardRules = Pick<FleetRules, "size" | "touching">;

/** What a shooter has learnt of a board. A seat of a view will do. */
export interface Findings {
  shots: readonly (Cell & { result: ShotResult })[];
  sunk: readonly Ship[];
}

/**
 * Untried cells, by index. Where ships may not touch, they are those around a sunk ship and at the
 * corners of any hit; otherwise there are none.
 */
export function knownWater({ size, touching }: BoardRules, { shots, sunk }: Findings): Set<number> {
  if (touching) return new Set();
  const cornersOf = (hit: Cell): Cell[] =>
    neighboursOf(hit, size).filter(({ row, col }) => row !== hit.row && col !== hit.col);
  const cells = [
    ...sunk.flatMap(cellsOf).flatMap((cell) => neighboursOf(cell, size)),
    ...shots.filter(({ result }) => result !== "miss").flatMap(cornersOf),
  ];
  const water = new Set(cells.map((cell) => cellIndex(cell, size)));
  for (const shot of shots) water.delete(cellIndex(shot, size));
  return water;
}

/**
 * A whole turn of `count` cells: those that were aimed at, and then random untried ones. Known water
 * is taken only by a salvo that has more shots than there are other cells.
 */
export function completeAim(
  rules: BoardRules,
  findings: Findings,
  { aimed, count }: { aimed: readonly Cell[]; count: number },
  random: Random,
): Cell[] {
  const { size } = rules;
  const taken = new Set([...findings.shots, ...aimed].map((cell) => cellIndex(cell, size)));
  const water = knownWater(rules, findings);
  const free = [...Array(size ** 2).keys()].filter((index) => !taken.has(index));
  const order = shuffled(free, random).sort((a, b) => Number(water.has(a)) - Number(water.has(b)));
  return [...aimed, ...order.slice(0, count).map((index) => cellAt(index, size))].slice(0, count);
}
