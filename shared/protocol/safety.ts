/** What players use to protect themselves: reports, blocks and set phrases. */
import type { Seat } from "../game/seat.ts";

export const REPORT_KINDS = ["name", "chat", "game"] as const;
export type ReportKind = (typeof REPORT_KINDS)[number];

/**
 * Names a player without their id, which is never shown: an account's `name`, a `room` and `seat`,
 * or a `tournament` and `entrant`. A player of the room may leave out the opponent's seat, and a
 * tournament with no entrant stands for its host.
 */
export interface PlayerReference {
  name?: string;
  room?: string;
  seat?: Seat;
  tournament?: string;
  entrant?: number;
}

export interface ReportOptions extends PlayerReference {
  /** `chat` and `game` need a room. For a tournament's host, `name` reports its title. */
  kind: ReportKind;
  /** The line of chat. */
  seq?: number;
  /** The reporter's own words. */
  note?: string;
}

export interface Block {
  id: string;
  /** As it was when the block was made. */
  name: string | null;
  createdAt: number;
}

/** The message `announcement`. An empty text takes the last one back. */
export interface Announcement {
  text: string;
  until: number;
}

/** They travel as these very lines of chat, so that any client can show them. */
export const SET_PHRASES = {
  hello: "Hello!",
  goodLuck: "Good luck!",
  niceShot: "Nice shot!",
  thanks: "Thanks!",
  goodGame: "Good game!",
  chatFreely: "I would like to chat freely.",
} as const;

export type SetPhrase = keyof typeof SET_PHRASES;
