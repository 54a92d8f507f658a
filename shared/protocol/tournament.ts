/** What anybody may know of a tournament. A time is in milliseconds since 1970. */
import type { Rules, RulesRequest } from "../game/rules.ts";
import type { Seat } from "../game/seat.ts";
import type { Ship } from "../game/ship.ts";
import type { AccountKind } from "./view.ts";

export const FORMATS = ["arena", "swiss", "knockout", "round-robin", "race"] as const;
export type Format = (typeof FORMATS)[number];

/** The most standings or games that one request gives. */
export const PAGE_SIZE = 200;

export type TournamentPhase = "open" | "running" | "ended";

/** A `paused` entrant has withdrawn or missed a game, and may return. */
export type EntrantStatus = "active" | "paused" | "removed";

export interface TournamentOptions {
  title: string;
  format: Format;
  /** A duel's, or for a race a hunt's. Duels are always timed. */
  rules?: RulesRequest;
  /** Of a Swiss. By default, as many as its field needs. */
  rounds?: number;
  /** How long an arena lasts, or a race may. */
  minutes?: number;
  chat?: boolean;
  rated?: boolean;
  listed?: boolean;
  /** Without it, the host starts the tournament. */
  startsAt?: number;
  /** Guests are given names, whatever they type. */
  generatedNames?: boolean;
}

export interface Standing {
  /** Entrants whom no rule tells apart share a rank. */
  rank: number;
  /** The entrant's number in this tournament. */
  entrant: number;
  /** Null for an erased account, and for an entrant whom the host has removed. */
  name: string | null;
  account: AccountKind | null;
  rating: number | null;
  status: EntrantStatus;
  points: number;
  /** Byes are not among these. */
  games: number;
  wins: number;
  byes: number;
  /** The room of their unfinished game. */
  playing: string | null;
  /** In a Swiss: the sum of their opponents' points. */
  buchholz?: number;
  /** In a Swiss and a round robin: the sum of the points of those they beat. */
  sonnebornBerger?: number;
  /** In an arena: their latest wins in a row. */
  streak?: number;
  /** In a knockout: their place in the draw, from 1, and how many rounds they have got through. */
  seed?: number;
  roundsWon?: number;
  /** In a race: the shots with which they sank the fleet, or null if they have not. */
  shots?: number | null;
  /** In a race: their shots so far, and the room of their hunt. */
  fired?: number;
  room?: string | null;
  /** In a race: after it, or for a host who is not racing. */
  hits?: number;
}

export interface TournamentGame {
  /** Null if it was forfeited without being opened. */
  room: string | null;
  /** From 1. An arena's and a race's games are all in round 1. */
  round: number;
  /** Its place in the round, from 0. In a knockout, the winners of 0 and 1 meet in 0. */
  slot: number;
  /** By seat. In a race, seat 0 is the fleet's, and has neither. */
  names: [string | null, string | null];
  entrants: [number | null, number | null];
  ended: boolean;
  /** Null while it runs, if both lost, and if the tournament ended first. */
  winner: Seat | null;
  /** It was decided without firing. */
  forfeit: boolean;
}

export interface Bye {
  round: number;
  slot: number;
  entrant: number;
  name: string | null;
}

/** What a race shows once it is over. */
export interface RaceReport {
  ships: Ship[];
  /** How many finished with each number of shots, fewest first. */
  spread: { shots: number; count: number }[];
  /** For each cell, row by row, how many fired there. */
  fired: number[];
  /** The median of five hunts of this fleet by the expert computer. */
  expertShots: number;
}

export interface TournamentView {
  code: string;
  /** It grows with each change. */
  revision: number;
  /** The server's time when it built the view. */
  now: number;
  title: string;
  format: Format;
  rules: Rules;
  chat: boolean;
  rated: boolean;
  listed: boolean;
  generatedNames: boolean;
  phase: TournamentPhase;
  /** Whether a newcomer can enter now. */
  entryOpen: boolean;
  /** 0 before the start. */
  round: number;
  /** Null for an arena and a race, and while it depends on who enters. */
  rounds: number | null;
  minutes: number | null;
  startsAt: number | null;
  roundStartedAt: number | null;
  /** When an arena's or a race's time is up. */
  endsAt: number | null;
  endedAt: number | null;
  /** Whether a race's fleet has been hidden. */
  hasFleet: boolean;
  /** The code of the same event run again. */
  next: string | null;
  /** The totals. `standings` and `games` may be only a page of them. */
  entrantCount: number;
  gameCount: number;
  runningCount: number;
  /** Before the start, the latest to enter come first. */
  standings: Standing[];
  /** All of them, oldest first; or in a large tournament's first page the running ones, then the latest. */
  games: TournamentGame[];
  /** Of the rounds that `games` has. */
  byes: Bye[];
  race: RaceReport | null;
  /** Whether the viewer is the host. */
  hosting: boolean;
  /** The viewer's own standing, if they have entered, or were removed. */
  you: Standing | null;
}

export type TournamentListing = Pick<
  TournamentView,
  "code" | "title" | "format" | "rules" | "rated" | "phase" | "startsAt" | "endsAt" | "entrantCount"
>;

/** The message that takes an entrant to their game. */
export interface Paired {
  tournament: string;
  room: string;
}
