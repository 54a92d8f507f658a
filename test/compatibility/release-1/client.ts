/** Uses every type, field, method and argument of release 1's `battleship/client`. */
import {
  BattleshipError,
  connect,
  newSecret,
  type Cell,
  type Client,
  type ConnectOptions,
  type CreateOptions,
  type GameRecord,
  type Placement,
  type Room,
  type RoomEvent,
  type Rules,
  type RulesRequest,
  type Seat,
  type SeatView,
  type Ship,
  type Status,
  type View,
} from "battleship/client";
import { accepts, read, withOptionalFields } from "./shapes.ts";
import type * as Old from "./shapes.ts";

type OldStatus = "connecting" | "online" | "waiting" | "offline" | "closed";

export function plainData(seat: Old.Seat, cell: Old.Cell, ship: Old.Ship, rules: Old.Rules) {
  accepts<Seat>(seat);
  accepts<Cell>(cell);
  accepts<Ship>(ship);
  accepts<Rules>(rules);
}

export function connecting(text: string, transport: "websocket" | "polling", status: OldStatus) {
  read<string>(newSecret());
  accepts<ConnectOptions>({}, { secret: text, transports: [transport], loadToken: text });
  read<Client>(connect(text));
  const client = connect(text, { secret: text, transports: [transport], loadToken: text });
  accepts<Status>(status);
  read<OldStatus>(client.status);
  read<() => void>(client.onStatus((status) => read<OldStatus>(status)));
  client.refresh();
  client.close();
}

export function entering(
  client: Client,
  given: { text: string; flag: boolean; seat: Old.Seat; level: Old.Level; preset: Old.Preset },
  { mode, size, fleet, touching, turnRule, turnSeconds }: Old.Rules,
  options: CreateOptions,
  signal: AbortSignal,
) {
  const { text, flag, seat, level, preset } = given;
  accepts<RulesRequest>({}, { preset, mode, size, fleet, touching, turnRule, turnSeconds });
  accepts<CreateOptions>(
    {},
    { name: text, seat, opponent: level, listed: flag, watchable: flag },
    { rules: { preset, mode, size, fleet, touching, turnRule, turnSeconds } },
  );
  read<Promise<Room>>(client.create());
  read<Promise<Room>>(client.create(options));
  read<Promise<Room>>(client.join(text));
  read<Promise<Room>>(client.join(text, { name: text }));
  read<Promise<Room>>(client.watch(text));
  read<Promise<Room | null>>(client.quickMatch({ preset }));
  read<Promise<Room | null>>(client.quickMatch({ preset, name: text, signal }));
}

export function following(room: Room) {
  read<string>(room.code);
  read<View>(room.view);
  read<number>(room.now());
  read<() => void>(room.onView((view) => read<View>(view)));
  read<() => void>(room.onEvent((event, view) => read<[RoomEvent, View]>([event, view])));
  read<() => void>(room.onClose((reason) => read<Error>(reason)));
  read<Promise<View>>(room.until((view: View): boolean => view.phase === "ended"));
}

export function playing(room: Room, ship: Old.Ship, cell: Old.Cell, text: string, any: Placement) {
  accepts<Placement>({ ships: [ship] }, { random: true }, { file: text });
  read<Promise<Old.Ship[]>>(room.place(any));
  read<Promise<{ seq: number; results: Old.ShotResult[] }>>(room.fire(cell));
  read<Promise<{ seq: number; results: Old.ShotResult[] }>>(room.fire([cell]));
  read<Promise<void>>(room.resign());
  read<Promise<void>>(room.chat(text));
  read<Promise<void>>(room.rematch());
  read<Promise<Old.Ship[]>>(room.peek());
  read<Promise<GameRecord>>(room.record());
  read<Promise<void>>(room.leave());
}

export function views(view: View, seat: SeatView, record: GameRecord) {
  read<Old.View>(view);
  read<Old.SeatView>(seat);
  read<(SeatView | null)[]>(view.seats);
  read<Rules>(view.rules);
  read<{ format: number; room: string; rules: Old.Rules; events: RoomEvent[] }>(record);
}

/** A program compares these with literals, which compiles only while each is in its union. */
export function unions(view: Old.View, seat: Old.SeatView, reason: Old.EndReason) {
  accepts<View["phase"]>(view.phase);
  accepts<View["reason"]>(reason, null);
  accepts<View["you"] & View["turn"] & View["winner"]>(view.you);
  accepts<SeatView["bot"]>(seat.bot);
  accepts<SeatView["shots"][number]["result"]>(seat.shots[0].result);
  accepts<SeatView["sunk"][number]["name"]>(seat.sunk[0].name);
}

export function events(event: RoomEvent, reason: Old.EndReason) {
  type Shot = Old.Cell & Old.Turn & { seat: Old.Seat; auto: boolean };
  type Fleet = { ships: Old.Ship[]; salt: string } | null;
  read<{ type: string; room: string; seq: number; at: number }>(event);
  switch (event.type) {
    case "joined":
      return read<{ seat: Old.Seat; name: string | null; bot: Old.Level | null }>(event);
    case "placed":
      read<Old.Ship[] | undefined>(event.ships);
      return read<{ seat: Old.Seat; lengths: number[]; commitment: string }>(event);
    case "turn":
      return read<Old.Turn>(event);
    case "miss":
    case "hit":
      return read<Shot>(event);
    case "sunk":
      return read<Shot & { ship: Old.SunkShip }>(event);
    case "ended":
      accepts<typeof event.reason>(reason);
      return read<{ winner: Old.Seat | null; reason: string; fleets: [Fleet, Fleet] }>(event);
    case "chat":
      return read<{ seat: Old.Seat; text: string }>(event);
    case "peeked":
      return read<{ seat: Old.Seat }>(event);
    case "rematch":
      return read<{ seat: Old.Seat; next: string | null }>(event);
  }
}

export function errors(code: Old.ErrorCode | "closed", message: string, details: Old.Details) {
  read<Error>(new BattleshipError({ code, message }));
  const error = new BattleshipError({ code, message, details });
  accepts<BattleshipError["code"]>(code);
  read<{ name: "BattleshipError"; code: string; message: string }>(error);
  read<Old.Details>(withOptionalFields(error.details));
}
