/** A player's shots as the columns of a chart, several to a column in a long game. */
import { luckOf, type ShotReview } from "../../../../shared/bots/review.ts";

const MAX_COLUMNS = 100;

export interface Column {
  /** It spans the shots after position `from`, up to position `to`. */
  from: number;
  to: number;
  /** The means of its shots. */
  chance: number;
  bestChance: number;
  hasHit: boolean;
  /** Of the whole game so far. */
  luck: number;
}

/** `shots` are the first of `total`, so the columns keep their width while the rest are reviewed. */
export function columnsOf(shots: readonly ShotReview[], total: number): Column[] {
  const width = Math.ceil(total / MAX_COLUMNS);
  const columns: Column[] = [];
  for (let from = 0; from < shots.length; from += width) {
    const group = shots.slice(from, from + width);
    const mean = (key: "chance" | "bestChance"): number =>
      group.reduce((sum, review) => sum + review[key], 0) / group.length;
    columns.push({
      from,
      to: from + group.length,
      chance: mean("chance"),
      bestChance: mean("bestChance"),
      hasHit: group.some(({ shot }) => shot.result !== "miss"),
      luck: (columns.at(-1)?.luck ?? 0) + luckOf(group),
    });
  }
  return columns;
}
