/**
 * Release 1's data, written out, and the checks that the programs here make with it.
 * These files are compiled and never run. They are frozen: change the product, not them.
 */

/** Compiles if a value from the package can be read as `Shape`. It may have more fields. */
export declare function read<Shape>(value: Shape): void;

/** Compiles if the package's `Type` accepts each value. It may accept more. */
export declare function accepts<Type>(...values: Type[]): void;

/** An optional field that has gone would still read as optional, so this makes each required. */
export declare function withOptionalFields<T>(value: T): Required<NonNullable<T>>;

export type Seat = 0 | 1;
export type Level = "easy" | "medium" | "expert";
export type ShotResult = "miss" | "hit" | "sunk";
export type Cell = { row: number; col: number };
export type Ship = Cell & { direction: "N" | "E" | "S" | "W"; length: number };
export type ShipName = "carrier" | "battleship" | "destroyer" | "submarine" | "patrol-boat";
export type SunkShip = Ship & { name: ShipName | null };
export type FleetRules = { size: number; fleet: readonly number[] | "any"; touching: boolean };
export type Rules = FleetRules & {
  mode: "hunt" | "duel";
  turnRule: "single" | "streak" | "salvo";
  turnSeconds: number | null;
};
export type Preset = "classic" | "hunt" | "salvo" | "sea-battle";
export type Turn = { turn: Seat | null; shotsDue: number; deadline: number | null };

export type SeatView = {
  name: string | null;
  bot: Level | null;
  online: boolean;
  lengths: number[] | null;
  commitment: string | null;
  ships: Ship[] | null;
  salt: string | null;
  shots: (Cell & { seq: number; result: ShotResult; auto: boolean })[];
  sunk: SunkShip[];
  stats: { fired: number; hits: number; misses: number; sunk: number };
  peeked: boolean;
  wantsRematch: boolean;
};

export type View = Turn & {
  room: string;
  seq: number;
  now: number;
  rules: Rules;
  listed: boolean;
  watchable: boolean;
  phase: "placing" | "firing" | "ended";
  you: Seat | null;
  winner: Seat | null;
  /** The protocol says to expect new reasons, so they are read as text. */
  reason: string | null;
  previous: string | null;
  next: string | null;
  spectators: number;
  chat: { seq: number; at: number; seat: Seat; text: string }[];
  seats: [SeatView | null, SeatView | null];
};

export type EndReason = "sunk" | "resigned" | "timeout" | "aborted";

export type ErrorCode =
  | "bad-request"
  | "no-secret"
  | "no-such-room"
  | "room-full"
  | "not-seated"
  | "no-spectators"
  | "wrong-phase"
  | "not-your-turn"
  | "off-board"
  | "already-fired"
  | "bad-fleet"
  | "bad-file"
  | "bad-rules"
  | "not-allowed"
  | "too-large"
  | "rate-limited"
  | "unavailable";

export type Details = {
  cause: string;
  line: number;
  cell: Cell;
  ship: number;
  other: number;
  field: string;
};
