/**
 * The rows of tournaments. Each change raises the tournament's `revision`, and gives it to the rows
 * that it writes, so that a node reads only what it has not seen.
 */
import type { Seat } from "../../shared/game/seat.ts";
import type { TournamentPhase } from "../../shared/protocol/tournament.ts";
import type { Entrant, Outcome } from "../../shared/tournament/field.ts";

export interface TournamentRow {
  code: string;
  revision: number;
  /** As JSON. They never change. */
  settings: string;
  listed: number;
  /** Made by a load test. */
  disposable: number;
  host: string;
  /** Of the key with which another device can take over. */
  hostKeyHash: string | null;
  phase: TournamentPhase;
  entryOpen: number;
  rounds: number | null;
  /** A race's hidden ships, and after it its report, as JSON. */
  fleet: string | null;
  race: string | null;
  next: string | null;
  createdAt: number;
  startsAt: number | null;
  /** The host's `end` sets it too. */
  endsAt: number | null;
  endedAt: number | null;
  /** When its job last ran, give or take seconds, and when that was last after an outage. */
  tickedAt: number;
  resumedAt: number;
}

export interface EntrantRow extends Entrant {
  tournament: string;
  revision: number;
  player: string;
  /** `player` again, if that is an account. It keeps one that is being erased from entering. */
  account: string | null;
  name: string | null;
}

export interface PairingRow {
  tournament: string;
  number: number;
  revision: number;
  round: number;
  slot: number;
  /** The entrants in seats 0 and 1. */
  first: number | null;
  second: number | null;
  /** Drawn before the room is opened, so that opening it can be repeated. */
  room: string | null;
  /** How far the room has got. Only a race's is ever `revealed`. */
  stage: "unopened" | "opened" | "revealed";
  outcome: Outcome | null;
  winner: Seat | null;
  /** A race's hunt: its shots, its hits, and at its end the JSON of its cells' indexes. */
  fired: number;
  hits: number;
  cells: string | null;
  createdAt: number;
  endedAt: number | null;
}
