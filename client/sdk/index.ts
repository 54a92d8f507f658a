/** `battleship/client`: the SDK, for Node and browsers. */
export type { Cell } from "../../shared/game/cell.ts";
export type { Rules, RulesRequest } from "../../shared/game/rules.ts";
export type { Seat } from "../../shared/game/seat.ts";
export type { Ship } from "../../shared/game/ship.ts";
export type { CreateOptions, Placement } from "../../shared/protocol/commands.ts";
export type { GameRecord, RoomEvent } from "../../shared/protocol/events.ts";
export type { SeatView, View } from "../../shared/protocol/view.ts";
export { connect, type Client } from "./client.ts";
export type { Status } from "./connection.ts";
export { BattleshipError } from "./errors.ts";
export type { ConnectOptions } from "./transport.ts";
export type { Room } from "./room.ts";
export { newSecret } from "./secret.ts";
