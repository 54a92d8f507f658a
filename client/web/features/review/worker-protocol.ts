/** What the page and the review's worker say to each other. */
import type { Attack, ShotReview, TurnReview } from "../../../../shared/bots/review.ts";
import type { Seat } from "../../../../shared/game/seat.ts";

/** A player's `nth` shot, from 0. */
export interface ShotPlace {
  seat: Seat;
  nth: number;
}

export type Question = { type: "game"; attacks: [Attack, Attack] } | ({ type: "turn" } & ShotPlace);

export type Answer =
  /** Each seat's next shots, following on from the last such answer. */
  | { type: "shots"; shots: [ShotReview[], ShotReview[]] }
  | { type: "turn"; seat: Seat; turn: TurnReview };
