/** How a game ended, for its viewer. */
import { opponentOf, SEATS, type Seat } from "../game/seat.ts";
import type { AbortCause, View } from "../protocol/view.ts";

const WINNING_REASONS = ["sunk", "resigned", "timeout", "abandoned"] as const;
const ABORT_CAUSES: AbortCause[] = [
  "resigned",
  "timeout",
  "abandoned",
  "declined",
  "failover",
  "closed",
];

export type WinningReason = (typeof WINNING_REASONS)[number] | "other";

/** The reason `other` stands for any that a later server adds, of which nothing may be assumed. */
export type Outcome =
  /** `cause` is null if the server gave none that is known. */
  | { result: "called-off"; reason: "aborted" | "other"; cause: AbortCause | null }
  /** An untimed game that was claimed from a player who had left. The fleets are shown. */
  | { result: "no-winner"; reason: "abandoned" }
  | {
      /** A spectator's is `decided`. */
      result: "won" | "lost" | "decided";
      reason: WinningReason;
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
    if (reason === "abandoned") return { result: "no-winner", reason };
    const cause = ABORT_CAUSES.find((known) => known === view.abortCause) ?? null;
    return { result: "called-off", reason: reason === "aborted" ? reason : "other", cause };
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

/** The seats that lose a tournament's game by its being aborted. One that a failover undid has none. */
export function forfeitersOf(view: View): Seat[] {
  const { tournament, reason, abortCause, forfeitedBy, seats } = view;
  if (!tournament || reason !== "aborted" || abortCause === "failover") return [];
  if (abortCause === "closed") return [...SEATS];
  return forfeitedBy === undefined ? SEATS.filter((seat) => !seats[seat]?.lengths) : [forfeitedBy];
}
