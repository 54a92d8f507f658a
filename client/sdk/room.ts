/** The public interface of a followed room. */
import type { Cell } from "../../shared/game/cell.ts";
import type { Ship } from "../../shared/game/ship.ts";
import type { FireReply, Placement, RematchOptions } from "../../shared/protocol/commands.ts";
import type { GameRecord, RoomEvent } from "../../shared/protocol/events.ts";
import type { View } from "../../shared/protocol/view.ts";

export interface Abortable {
  /** Ends the wait. */
  signal?: AbortSignal;
}

/** Commands reach the server in the order of their calls. A refusal is a `BattleshipError`. */
export interface Room {
  readonly code: string;
  /** Replaced, never changed, so it is safe to keep and to compare. */
  readonly view: View;
  /** The server's present time, for showing `view.deadline` on a device whose clock is wrong. */
  now(): number;
  /** The time from a command to its reply, going by the latest ones. */
  readonly roundTripMs: number;
  /** Calls back after each change of the view. Each `on…` returns a function that unsubscribes. */
  onView(listener: (view: View) => void): () => void;
  /**
   * Calls back once for each event, in order. What happens while offline arrives only as a view.
   * An event of a type that a later server added is passed on too, and its effect follows as a view.
   */
  onEvent(listener: (event: RoomEvent, view: View) => void): () => void;
  /** Calls back when the room stops being followed: it was left, it expired, you were unseated, or the client closed. */
  onClose(listener: (reason: Error) => void): () => void;
  /** The first view, from the present one on, that passes the test. */
  until(test: (view: View) => boolean): Promise<View>;
  /** The first view, from the present one on, in which it is your turn or the game has ended. */
  untilTurnOrEnd(): Promise<View>;
  place(placement: Placement): Promise<Ship[]>;
  /** Refused if any shot has landed since the present view, so a double click costs no turn. */
  fire(cells: Cell | Cell[]): Promise<FireReply>;
  resign(): Promise<void>;
  /** Ends the game, once an opponent who owes the next move has been offline long enough. */
  claim(): Promise<void>;
  /** For the creator of an invitation: frees the seat of a guest who has not placed or fired. */
  unseat(): Promise<void>;
  chat(text: string): Promise<void>;
  /** Asks for a rematch. When both players have, `view.next` is the new room. */
  rematch(options?: RematchOptions): Promise<void>;
  /**
   * Waits for the end, asks for a rematch if you are a player, and when it is agreed leaves this
   * room and gives the next. `signal` withdraws the offer: then null, unless it was already agreed.
   */
  followRematch(options?: Omit<RematchOptions, "withdraw"> & Abortable): Promise<Room | null>;
  /** Cheat mode: the computer's fleet, for its hunter in a hunt. The seat is marked `peeked`. */
  peek(): Promise<Ship[]>;
  /** The game's events. Refused until the game has ended. */
  record(): Promise<GameRecord>;
  /** Stops following. The seat is kept. */
  leave(): Promise<void>;
}
