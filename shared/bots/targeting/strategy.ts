/** Turns a targeting strategy's score for each cell into the shots of a turn. */
import { shuffled, type Random } from "../../game/random.ts";
import { MISS, UNTRIED, type TargetGrid } from "../model/target-grid.ts";

/** Scores each cell from 0 up; the best untried one is fired at. Null if no fleet fits the grid. */
export type TargetingStrategy = (grid: TargetGrid, random: Random) => Float64Array | null;

/** Scores this close differ only by rounding. */
const TIE = 1 - 1e-9;
const MAX_SCORING_PASSES = 5;
const MAX_CELLS_SCORED = 2000;

/**
 * `count` distinct untried cells. Each shot of a salvo is aimed as if those before it had missed,
 * which spreads them out. A large salvo, or one on a large board, is aimed in batches.
 */
export function selectTargets(
  strategy: TargetingStrategy,
  grid: TargetGrid,
  count: number,
  random: Random,
): number[] {
  let scores = strategy(grid, random) ?? new Float64Array(grid.marks.length);
  if (count === 1) return bestCells(scores, grid.marks, 1, random);

  const passes = Math.min(MAX_SCORING_PASSES, Math.ceil(MAX_CELLS_SCORED / grid.marks.length));
  const batchSize = Math.ceil(count / passes);
  const taken = grid.marks.slice();
  let assumed = grid;
  const cells: number[] = [];
  for (;;) {
    const batch = bestCells(scores, taken, Math.min(batchSize, count - cells.length), random);
    cells.push(...batch);
    if (cells.length === count || batch.length === 0) return cells;
    const marks = assumed.marks.slice();
    for (const cell of batch) taken[cell] = marks[cell] = MISS;
    const next = { ...assumed, marks, firstShot: assumed.firstShot ?? cells[0] ?? null };
    const nextScores = strategy(next, random);
    // Null means that one of these shots must hit, so keep the previous scores.
    if (nextScores) [assumed, scores] = [next, nextScores];
  }
}

function bestCells(
  scores: Float64Array,
  marks: Uint8Array,
  count: number,
  random: Random,
): number[] {
  let min = 0;
  if (count === 1) {
    for (let cell = 0; cell < marks.length; cell++) {
      if (marks[cell] === UNTRIED) min = Math.max(min, (scores[cell] ?? 0) * TIE);
    }
  }
  const cells: number[] = [];
  for (let cell = 0; cell < marks.length; cell++) {
    if (marks[cell] === UNTRIED && (scores[cell] ?? 0) >= min) cells.push(cell);
  }
  if (count === 1 && cells.length > 0) return cells.splice(random(cells.length), 1);
  return shuffled(cells, random)
    .sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0))
    .slice(0, count);
}
