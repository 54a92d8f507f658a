/** The entrants of a tournament and their pairings: all that standings and new pairings follow from. */
import type { Seat } from "../game/seat.ts";
import type { EntrantStatus, Format } from "../protocol/tournament.ts";

export interface Entrant {
  /** From 1, in the order of entering. */
  number: number;
  status: EntrantStatus;
  rating: number | null;
  /** From 1. Only those who were there at the start have one. */
  seed: number | null;
}

/**
 * - `played` and `forfeit` have a winner, unless both players lost or a hunt was not finished.
 * - `void` counts for nothing: the tournament ended first.
 */
export type Outcome = "played" | "forfeit" | "bye" | "void";

export interface Pairing {
  round: number;
  slot: number;
  /** Entrants' numbers by seat. A bye has only seat 0, and a race's hunt only seat 1. */
  seats: [number | null, number | null];
  /** Null while the game runs. */
  outcome: Outcome | null;
  winner: Seat | null;
  /** A race's shots so far. */
  fired: number;
  endedAt: number | null;
}

export type NewPairing = Pick<Pairing, "round" | "slot" | "seats">;

export interface Field {
  format: Format;
  entrants: readonly Entrant[];
  /** In the order in which they were made. */
  pairings: readonly Pairing[];
}

/** What one entrant has done so far. */
export interface Tally {
  entrant: Entrant;
  points: number;
  wins: number;
  byes: number;
  streak: number;
  /** One for each game that has counted, in order. */
  opponents: number[];
  beaten: number[];
  /** How often they fired first, less how often they fired second. */
  firstTurns: number;
  latest: Pairing | null;
}

const ARENA_WIN = 2;
const ARENA_STREAK = 2;

/** By entrant's number. */
export function tallyOf({ format, entrants, pairings }: Field): Map<number, Tally> {
  const tallies = new Map(entrants.map((entrant) => [entrant.number, emptyTally(entrant)]));
  for (const pairing of pairings) {
    for (const [seat, number] of pairing.seats.entries()) {
      const tally = number === null ? undefined : tallies.get(number);
      if (tally) count(tally, format, pairing, seat);
    }
  }
  return tallies;
}

function emptyTally(entrant: Entrant): Tally {
  const counts = { points: 0, wins: 0, byes: 0, streak: 0, firstTurns: 0 };
  return { entrant, ...counts, opponents: [], beaten: [], latest: null };
}

function count(tally: Tally, format: Format, pairing: Pairing, seat: number): void {
  const { outcome, winner, seats } = pairing;
  tally.latest = pairing;
  if (outcome === null || outcome === "void") return;
  if (outcome === "bye") {
    tally.byes++;
    if (format === "swiss") tally.points++;
    return;
  }
  const opponent = seats[1 - seat] ?? null;
  if (opponent !== null) tally.opponents.push(opponent);
  if (outcome === "played") tally.firstTurns += seat === 0 ? 1 : -1;
  if (winner !== seat) {
    tally.streak = 0;
    return;
  }
  if (opponent !== null) tally.beaten.push(opponent);
  tally.points += format === "arena" ? ARENA_WIN * (tally.streak >= ARENA_STREAK ? 2 : 1) : 1;
  tally.wins++;
  tally.streak++;
}

export function isActive({ entrant }: Tally): boolean {
  return entrant.status === "active";
}
