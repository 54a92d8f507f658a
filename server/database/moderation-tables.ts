/** The rows of moderation. */
import type { SanctionKind } from "../../shared/protocol/moderation.ts";
import type { ReportKind } from "../../shared/protocol/safety.ts";

export interface ModerationTables {
  moderators: { account: string; createdAt: number };
  sanctions: SanctionRow;
  audit: AuditRow;
  reports: ReportRow;
  reporters: { report: string; player: string; note: string | null; createdAt: number };
  /** Only of players who have been reported. */
  addresses: { player: string; address: string; createdAt: number };
  voidedGames: VoidedGameRow;
  blocks: { blocker: string; blocked: string; id: string; name: string | null; createdAt: number };
  /** The quick matches that a player has walked away from. */
  abandonments: { player: string; room: string; createdAt: number };
}

export interface SanctionRow {
  kind: SanctionKind;
  /** A player, an address, a code, or "" for the announcement. */
  subject: string;
  id: string;
  label: string;
  reason: string;
  createdAt: number;
  expiresAt: number | null;
}

export interface AuditRow {
  /** They sort by time. */
  id: string;
  createdAt: number;
  /** Null for the shell. */
  moderator: string | null;
  action: string;
  /** The player whose name `label` holds, so that erasing finds it; else "". */
  subject: string;
  label: string;
  reason: string;
}

export interface ReportRow {
  id: string;
  /** Reports with one key are merged. It is null once the report is resolved. */
  openKey: string | null;
  kind: ReportKind;
  player: string;
  name: string | null;
  /** Who wrote the other lines of the evidence. */
  opponent: string | null;
  room: string | null;
  tournament: string | null;
  /** As JSON. */
  evidence: string;
  createdAt: number;
  updatedAt: number;
}

/** What voiding a game has moved, so that it can be moved back. */
export interface VoidedGameRow {
  cheat: string;
  game: string;
  opponent: string;
  preset: string;
  /** The points that the opponent got back, and those that the cheat gave up. */
  refund: number;
  forfeit: number;
}
