/** Glicko-2 ratings, with each game as a rating period of its own. */
import rate from "glicko2-lite";

export interface Rating {
  rating: number;
  deviation: number;
  volatility: number;
}

export const FIRST_RATING: Rating = { rating: 1500, deviation: 350, volatility: 0.06 };
const TAU = 0.5;
/** Rating points in one unit of the Glicko-2 scale. */
const SCALE = 173.7178;

/** A rating is provisional while its deviation is above this. */
export const PROVISIONAL_DEVIATION = 110;
/** A player leaves a leaderboard this long after their last game of its preset. */
export const LEADERBOARD_DAYS = 30;
/** Without games the deviation grows by one step in this time: from 60 to about 110 in a year. */
export const IDLE_PERIOD_MS = 5 * 24 * 60 * 60 * 1000;

/** `score` is 1 for a win and 0 for a loss. */
export function afterPeriod(own: Rating, games: { opponent: Rating; score: number }[]): Rating {
  const { rating, rd, vol } = rate(
    own.rating,
    own.deviation,
    own.volatility,
    games.map(({ opponent, score }) => [opponent.rating, opponent.deviation, score]),
    { tau: TAU },
  );
  return { rating, deviation: rd, volatility: vol };
}

export function afterIdling({ rating, deviation, volatility }: Rating, idleMs: number): Rating {
  const periods = Math.floor(Math.max(idleMs, 0) / IDLE_PERIOD_MS);
  const grown = Math.sqrt(deviation ** 2 + periods * (volatility * SCALE) ** 2);
  return { rating, deviation: Math.min(grown, FIRST_RATING.deviation), volatility };
}

export function isProvisional({ deviation }: Pick<Rating, "deviation">): boolean {
  return deviation > PROVISIONAL_DEVIATION;
}
