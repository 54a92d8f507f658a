/** A local game as it is stored: its opening and its facts, from which its state is rebuilt. */
import type { ShotResult } from "../../../../shared/game/board.ts";
import type { Seat } from "../../../../shared/game/seat.ts";
import { evolve } from "../../../../shared/room/evolve.ts";
import { isShotFact, type Fact, type Opening } from "../../../../shared/room/facts.ts";
import { emptyRoom, type RoomState } from "../../../../shared/room/state.ts";

/** A large game has 20,000 shots, which as objects would fill the browser's storage. */
type StoredShot = [
  type: ShotResult,
  seat: Seat,
  row: number,
  col: number,
  auto: 0 | 1,
  turn: Seat | null,
  shotsDue: number,
];

/** `afterMs` counts from the opening. */
export type Entry = [afterMs: number, fact: Fact] | [afterMs: number, ...shot: StoredShot];

export interface GameLog {
  code: string;
  opening: Opening;
  openedAt: number;
  /** For the shots of the computer and the clock, so that two tabs choose the same ones. */
  seed: number;
  /** Of two players, the one who last took the device. */
  holder: Seat | null;
  entries: Entry[];
}

export function entryOf(fact: Fact, afterMs: number): Entry {
  if (!isShotFact(fact)) return [afterMs, fact];
  const { type, seat, row, col, auto, turn, shotsDue } = fact;
  return [afterMs, type, seat, row, col, auto ? 1 : 0, turn, shotsDue];
}

function factOf(entry: Entry): Fact {
  if (entry.length === 2) return entry[1];
  const [, type, seat, row, col, auto, turn, shotsDue] = entry;
  return { type, seat, row, col, auto: auto === 1, turn, shotsDue };
}

/** `onFact` is called as the state has just evolved by each. Throws if the log is damaged. */
export function replay(
  { code, opening, openedAt, entries }: GameLog,
  onFact?: (state: RoomState, fact: Fact, at: number) => void,
): RoomState {
  const state = emptyRoom(code, opening);
  for (const entry of entries) {
    const [fact, at] = [factOf(entry), openedAt + entry[0]];
    evolve(state, fact, at);
    onFact?.(state, fact, at);
  }
  return state;
}
