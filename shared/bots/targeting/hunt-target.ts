/** The easy and medium levels: hunt for a ship, then target the cells around a hit. */
import { isOnBoard } from "../../game/cell.ts";
import type { Random } from "../../game/random.ts";
import { HIT, type TargetGrid } from "../model/target-grid.ts";

const STEPS = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
] as const;

/** The easy level ignores its open hits on one shot in this many. */
const IGNORE_HITS_ONE_IN = 3;

/** Fires anywhere, and around a hit without regard to the ship's line. */
export function easyStrategy(grid: TargetGrid, random: Random): Float64Array {
  const scores = new Float64Array(grid.marks.length);
  if (random(IGNORE_HITS_ONE_IN) > 0) scoreAroundHits(scores, grid, 1, 1);
  return scores;
}

/** Hunts on one colour of a chessboard, fires around a hit, and follows a line of hits. */
export function mediumStrategy(grid: TargetGrid): Float64Array {
  const { size, marks, firstShot } = grid;
  const scores = new Float64Array(marks.length);
  if (firstShot === null) return scores;
  const colourOf = (cell: number): number => (Math.floor(cell / size) + (cell % size)) % 2;
  for (let cell = 0; cell < scores.length; cell++) {
    if (colourOf(cell) === colourOf(firstShot)) scores[cell] = 1;
  }
  scoreAroundHits(scores, grid, 2, 3);
  return scores;
}

function scoreAroundHits(
  scores: Float64Array,
  grid: TargetGrid,
  beside: number,
  inLine: number,
): void {
  const { size, marks, hits } = grid;
  for (const hit of hits) {
    const [row, col] = [Math.floor(hit / size), hit % size];
    for (const [down, across] of STEPS) {
      if (!isOnBoard({ row: row + down, col: col + across }, size)) continue;
      const step = down * size + across;
      const continues =
        isOnBoard({ row: row - down, col: col - across }, size) && marks[hit - step] === HIT;
      scores[hit + step] = Math.max(scores[hit + step] ?? 0, continues ? inLine : beside);
    }
  }
}
