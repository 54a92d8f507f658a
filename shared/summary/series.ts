/** The score of a chain of rematches between two players. */
import { opponentOf } from "../game/seat.ts";
import type { View } from "../protocol/view.ts";

/** The most earlier rooms that are counted. */
export const MAX_EARLIER_GAMES = 20;

export type ChainLink = Pick<View, "previous" | "winner">;

export interface Series {
  /** By seat in the present room. */
  wins: [number, number];
  /** How many earlier games were counted. */
  games: number;
  /** False if the chain goes back further, or into a room that cannot be loaded. */
  isWhole: boolean;
}

/** Of the games before this one. `load` gives null for a room that cannot be loaded. */
export async function seriesBefore(
  view: Pick<View, "previous">,
  load: (code: string) => Promise<ChainLink | null>,
): Promise<Series> {
  const wins: [number, number] = [0, 0];
  let [code, games] = [view.previous, 0];
  while (code !== null && games < MAX_EARLIER_GAMES) {
    const earlier = await load(code);
    if (!earlier) break;
    games++;
    const { winner, previous } = earlier;
    // Each rematch swaps the seats.
    if (winner !== null) wins[games % 2 === 0 ? winner : opponentOf(winner)]++;
    code = previous;
  }
  return { wins, games, isWhole: code === null };
}
