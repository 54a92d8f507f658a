/** How a game ended, for its viewer. */
import { opponentOf, type Seat } from "../game/seat.ts";
import type { View } from "../protocol/view.ts";

const WINNING_REASONS = ["sunk", "resigned", "timeout"] as const;

/** The reason `other` stands for any that a later server adds, of which nothing may be assumed. */
export type Outcome =
  | { result: "called-off"; reason: "aborted" | "other" }
  | {
      /** A spectator's is `decided`. */
      result: "won" | "lost" | "decided";
      reason: (typeof WINNING_REASONS)[number] | "other";
      winner: Seat;
      loser: Seat;
      /** How many shots the winner fired. */
      shots: number;
      /** A hunt that was played out. Each ends with the fleet sunk, which is no defeat for its hider. */
      isFullHunt: boolean;
    };

/** Only for a game that has ended. `you` lets a spectator's view be read for one of the players. */
export function outcomeOf(view: View, you: Seat | null = view.you): Outcome {
  const { winner, reason, rules, seats } = view;
  if (winner === null) {
    return { result: "called-off", reason: reason === "aborted" ? reason : "other" };
  }
  return {
    result: you === null ? "decided" : you === winner ? "won" : "lost",
    reason: WINNING_REASONS.find((known) => known === reason) ?? "other",
    winner,
    loser: opponentOf(winner),
    shots: seats[winner]?.stats.fired ?? 0,
    isFullHunt: rules.mode === "hunt" && reason === "sunk",
  };
}
