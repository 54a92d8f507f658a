/** The fields of each command and of its reply. */
import type { ShotResult } from "../game/board.ts";
import type { Cell } from "../game/cell.ts";
import type { Preset, RulesRequest } from "../game/rules.ts";
import type { Seat } from "../game/seat.ts";
import type { Ship } from "../game/ship.ts";
import type { CatchUp, Since } from "./catch-up.ts";
import type { GameRecord } from "./events.ts";
import type { Refused } from "../core/result.ts";
import type { Block, PlayerReference, ReportOptions } from "./safety.ts";
import type { TournamentOptions, TournamentView } from "./tournament.ts";
import type { BotLevel, View } from "./view.ts";

export interface CreateOptions {
  name?: string;
  rules?: RulesRequest;
  /** The creator's seat. In a hunt, seat 0 hides and seat 1 fires. */
  seat?: Seat;
  /** Seats the computer opposite. */
  opponent?: BotLevel;
  listed?: boolean;
  watchable?: boolean;
  /** In a timed room, the clock starts only when both players are online. */
  waitForBoth?: boolean;
  /** For two accounts, under a duel preset. The game is timed, and its seats are drawn at random. */
  rated?: boolean;
  /** The name of the account for which the other seat is kept. */
  challenge?: string;
  /** False for a room without chat. */
  chat?: boolean;
}

export interface RematchOptions {
  /** Takes one's offer back. */
  withdraw?: boolean;
  /** As in `create`, for the room that this offer opens. A room that had it passes it on. */
  waitForBoth?: boolean;
}

/** A fleet by hand, at random, or as the text of a fleet file. */
export type Placement = { ships: Ship[] } | { random: true } | { file: string };

export interface FireReply {
  /** The `seq` of the last event that the command caused. */
  seq: number;
  results: ShotResult[];
}

interface InRoom {
  room: string;
}

interface InTournament {
  tournament: string;
}

/** It replies with the view, and follows. */
interface OnTournament<Fields = object> {
  fields: InTournament & Fields;
  reply: { tournament: TournamentView };
}

export interface Commands {
  create: { fields: CreateOptions; reply: { view: View } };
  join: { fields: InRoom & { name?: string; since?: Since }; reply: CatchUp };
  watch: { fields: InRoom & { since?: Since }; reply: CatchUp };
  preview: { fields: InRoom; reply: { view: View } };
  leave: { fields: InRoom; reply: object };
  place: { fields: InRoom & Placement; reply: { ships: Ship[] } };
  fire: { fields: InRoom & { cells: Cell[]; after?: number }; reply: FireReply };
  resign: { fields: InRoom; reply: object };
  claim: { fields: InRoom; reply: object };
  unseat: { fields: InRoom; reply: object };
  rematch: { fields: InRoom & RematchOptions; reply: object };
  chat: { fields: InRoom & { text: string }; reply: object };
  peek: { fields: InRoom; reply: { ships: Ship[] } };
  record: { fields: InRoom; reply: { record: GameRecord } };
  queue: { fields: { preset: Preset; name?: string; rated?: boolean }; reply: { room?: string } };
  /** With the `id` of a `queue` as `ticket`, it reports no match but that one's. */
  unqueue: { fields: { ticket?: string }; reply: { room?: string } };
  ping: { fields: object; reply: { now: number } };
  report: { fields: ReportOptions; reply: object };
  block: { fields: PlayerReference; reply: { block: Block } };
  unblock: { fields: { block: string }; reply: object };
  /** With a player's reference, only the block on that player. */
  blocks: { fields: PlayerReference; reply: { blocks: Block[] } };
  "tournament:create": { fields: TournamentOptions; reply: { tournament: TournamentView } };
  "tournament:join": OnTournament<{ name?: string }>;
  "tournament:leave": OnTournament;
  "tournament:watch": OnTournament;
  "tournament:unwatch": { fields: InTournament; reply: object };
  "tournament:take-over": OnTournament<{ key: string }>;
  /** The rest are the host's. */
  "tournament:place": OnTournament<Placement>;
  "tournament:start": OnTournament;
  "tournament:end": OnTournament;
  "tournament:remove": OnTournament<{ entrant: number }>;
  "tournament:entry": OnTournament<{ open: boolean }>;
  "tournament:host-key": { fields: InTournament; reply: { key: string } };
  /** Replies with the new tournament. */
  "tournament:again": OnTournament;
}

export type CommandName = keyof Commands;
export type FieldsOf<Name extends CommandName> = Commands[Name]["fields"];
export type ReplyOf<Name extends CommandName> = Commands[Name]["reply"];

/** A reply as it travels. */
export type Acknowledgement<Reply = object> = ({ ok: true } & Reply) | Refused;
