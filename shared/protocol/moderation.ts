/** What the moderators' routes take and give. None of it holds a fleet, a secret or a player's id. */
import type { Rules } from "../game/rules.ts";
import type { Seat } from "../game/seat.ts";
import type { PlayerReference, ReportKind } from "./safety.ts";
import type { Format, TournamentPhase } from "./tournament.ts";
import type { AccountKind, EndReason, Phase, Shot } from "./view.ts";

export const MODERATION_LIMITS = {
  reasonCharacters: 280,
  /** A longer ban is one for good. */
  maxHours: 10 * 365 * 24,
  addressBanHours: 48,
  announcementMinutes: 24 * 60,
  /** Of each kind that nodes hold in memory. */
  sanctionsPerKind: 20_000,
  voidedGames: 2000,
  page: 50,
} as const;

export const ADDRESS_WARNING =
  "A whole school, office or mobile network may share one address. Its guests are all kept out, and nobody there can sign up.";

export const SANCTION_KINDS = [
  ...(["ban", "address-ban", "mute", "name-removal", "voiding"] as const),
  ...(["room-closure", "tournament-closure", "announcement"] as const),
];
export type SanctionKind = (typeof SANCTION_KINDS)[number];

/** An action that is in force, and can be undone. */
export interface Sanction {
  id: string;
  kind: SanctionKind;
  /** Whom or what it is about. */
  label: string;
  reason: string;
  createdAt: number;
  /** Null for good. */
  until: number | null;
}

/** A report stands for the player whom it is about. */
export interface Target extends PlayerReference {
  report?: string;
}

export interface AuditEntry {
  id: string;
  at: number;
  /** Null for the shell, and for an account that has been erased. */
  moderator: string | null;
  isFromShell: boolean;
  /** A sanction's kind, `undo` and that kind, or another verb. */
  action: string;
  label: string;
  reason: string;
}

export interface EvidenceLine {
  seq: number;
  at: number;
  text: string;
  /** Else it is the opponent's. */
  isAccused: boolean;
  isReported: boolean;
}

/** Copied by the server when the report is made. */
export interface Evidence {
  /** A tournament's, in a report about its host. */
  title?: string;
  chat?: EvidenceLine[];
  game?: {
    rules: Rules;
    rated: boolean;
    phase: Phase;
    reason: EndReason | null;
    accusedWon: boolean;
    /** The accused's first shots. None in a race that goes on. */
    shots: Pick<Shot, "row" | "col" | "result">[];
  };
}

export interface Report {
  id: string;
  kind: ReportKind;
  name: string | null;
  account: AccountKind | null;
  room: string | null;
  tournament: string | null;
  evidence: Evidence;
  /** How many players have made it. */
  count: number;
  notes: string[];
  createdAt: number;
  updatedAt: number;
  isOpen: boolean;
}

export interface NodeStatus {
  id: string;
  host: string;
  startedAt: number;
  connections: number;
  rooms: number;
  spectators: number;
  isDraining: boolean;
}

export interface ServiceStatus {
  nodes: NodeStatus[];
  /** The jobs that are due, by kind. */
  backlog: { kind: string; count: number; oldestDueAt: number }[];
  openReports: number;
}

export interface FoundRoom {
  room: string;
  /** What the log calls it. */
  game: string;
  rules: Rules;
  phase: Phase;
  listed: boolean;
  isClosed: boolean;
  isArchived: boolean;
  tournament: string | null;
  seats: { seat: Seat; name: string | null; account: AccountKind | null; isComputer: boolean }[];
}

export interface FoundTournament {
  tournament: string;
  title: string;
  format: Format;
  phase: TournamentPhase;
  isClosed: boolean;
}

export interface FoundPlayer {
  name: string;
  bot: boolean;
  createdAt: number;
  isModerator: boolean;
  sanctions: Sanction[];
  /** The codes of its unfinished games. */
  rooms: string[];
}

export interface SearchResults {
  rooms: FoundRoom[];
  tournaments: FoundTournament[];
  players: FoundPlayer[];
}
