/** `battleship/client`: the SDK, for Node and browsers. */
export type { ErrorCode, RefusalDetails } from "../../shared/core/result.ts";
export type { ShotResult } from "../../shared/game/board.ts";
export type { Cell } from "../../shared/game/cell.ts";
export type { DuelPreset, Preset, Rules, RulesRequest } from "../../shared/game/rules.ts";
export type { Seat } from "../../shared/game/seat.ts";
export type { Direction, Ship, ShipName, SunkShip } from "../../shared/game/ship.ts";
export type {
  Account,
  Credential,
  FollowedPlayer,
  GuestSeat,
} from "../../shared/protocol/accounts.ts";
export type {
  CreateOptions,
  FireReply,
  Placement,
  RematchOptions,
} from "../../shared/protocol/commands.ts";
export type { GameRecord, RevealedFleet, RoomEvent } from "../../shared/protocol/events.ts";
export type {
  ArchivedGame,
  HistoryPage,
  LeaderboardEntry,
  Profile,
  RatingChange,
  RatingPoint,
} from "../../shared/protocol/history.ts";
export type { AuditEntry, Report, Sanction } from "../../shared/protocol/moderation.ts";
export type { Announcement, Block, PlayerReference } from "../../shared/protocol/safety.ts";
export type { Notice, NoticeKind } from "../../shared/protocol/notices.ts";
export type {
  AbortCause,
  AccountKind,
  BotLevel,
  ChatLine,
  EndReason,
  Origin,
  Phase,
  SeatView,
  Shot,
  Stats,
  View,
} from "../../shared/protocol/view.ts";
export { accountApi, type AccountApi } from "./account-api.ts";
export { adminApi, type AdminApi } from "./admin-api.ts";
export { connect, type Client } from "./client.ts";
export type { Status } from "./connection.ts";
export { BattleshipError } from "./errors.ts";
export type { ConnectOptions } from "./transport.ts";
export type { Abortable, Room } from "./room.ts";
export { safetyApi, type SafetyApi } from "./safety.ts";
export { newSecret } from "./secret.ts";
export { hostTournament, watchTournament, type Tournament } from "./tournament.ts";
export type {
  Standing,
  TournamentGame,
  TournamentOptions,
  TournamentView,
} from "../../shared/protocol/tournament.ts";
