/** What is different in a tournament's room: who has forfeited, and a race's sealed fleet. */
import { opponentOf, SEATS, type Seat } from "../game/seat.ts";
import type { Fact } from "./facts.ts";
import { isReady } from "./seating.ts";
import type { RoomState } from "./state.ts";

export interface GameResult {
  outcome: "played" | "forfeit";
  winner: Seat | null;
  /** The seats whose players were not there. */
  absent: Seat[];
}

/** For an ended game. Null if a failover undid it, which is nobody's fault. */
export function resultOf(room: RoomState): GameResult | null {
  const { reason, winner, abortCause, forfeitedBy } = room;
  if (reason !== "aborted") {
    const hasLeft = winner !== null && (reason === "timeout" || reason === "abandoned");
    return { outcome: "played", winner, absent: hasLeft ? [opponentOf(winner)] : [] };
  }
  if (abortCause === "failover") return null;
  if (abortCause === "closed") return { outcome: "forfeit", winner: null, absent: [] };
  const losers =
    forfeitedBy === null ? SEATS.filter((seat) => !isReady(room, seat)) : [forfeitedBy];
  return {
    outcome: "forfeit",
    winner: SEATS.find((seat) => !losers.includes(seat)) ?? null,
    absent: abortCause === "resigned" ? [] : losers,
  };
}

/** Stops a hunt when its race's time is up. */
export function decideRaceEnd({ phase }: RoomState): Fact[] {
  return phase === "ended" ? [] : [{ type: "ended", winner: 0, reason: "timeout" }];
}

/** Once every hunt of a race has ended, its fleet is shown and its rooms can be watched. */
export function decideReveal(room: RoomState): Fact[] {
  return room.sealed ? [...decideRaceEnd(room), { type: "revealed" }] : [];
}
