/** The shots that a player has chosen and the server has not answered. They leave one turn at a time. */
import { signal } from "@preact/signals";
import { cellIndex, type Cell } from "../../../../shared/game/cell.ts";
import { knownWater } from "../../../../shared/game/known-water.ts";
import { isMyTurn } from "../../../../shared/summary/due.ts";
import type { Room, View } from "../../../sdk/index.ts";

/** Why shots were not fired. */
export type Unfired = { cells: Cell[] } & (
  | { cause: "turn-passed" | "water" }
  /** `afterSeq` is the view's `seq` when the first of them left. */
  | { cause: "refused"; error: unknown; afterSeq: number }
);

/** More than anyone clicks in one round trip, and few enough to name if they are dropped. */
export const MAX_QUEUED_SHOTS = 20;

/** Whether a shot can be followed by another of the same player's, which may be chosen meanwhile. */
function allowsQueue({ rules }: Pick<View, "rules">): boolean {
  return rules.mode === "hunt" || rules.turnRule === "streak";
}

export class ShotQueue {
  /** The cells of each turn. The first is on its way. */
  readonly turns = signal<Cell[][]>([]);
  readonly unfired = signal<Unfired | null>(null);
  readonly #room: Pick<Room, "view" | "fire">;

  constructor(room: Pick<Room, "view" | "fire">) {
    this.#room = room;
  }

  get isOpen(): boolean {
    const { view } = this.#room;
    return isMyTurn(view) && this.turns.value.length < (allowsQueue(view) ? MAX_QUEUED_SHOTS : 1);
  }

  /** The queued cells that have no result in `view`. A shot's event comes before its reply. */
  pendingIn({ you, seats }: View): Cell[] {
    const shots = seats[you ?? 0]?.shots ?? [];
    return this.turns.value
      .flat()
      .filter((cell) => !shots.some(({ row, col }) => row === cell.row && col === cell.col));
  }

  /** Does nothing unless the queue is open. */
  add(cells: Cell[]): void {
    if (!this.isOpen) return;
    this.turns.value = [...this.turns.value, cells];
    if (this.turns.value.length === 1) void this.#fire(cells);
  }

  async #fire(cells: Cell[]): Promise<void> {
    const afterSeq = this.#room.view.seq;
    try {
      await this.#room.fire(cells);
    } catch (error) {
      this.unfired.value = { cause: "refused", cells: this.turns.value.flat(), error, afterSeq };
      this.turns.value = [];
      return;
    }
    this.turns.value = this.#stillWanted(this.turns.value.slice(1).flat()).map((cell) => [cell]);
    const [next] = this.turns.value;
    if (next) await this.#fire(next);
  }

  #stillWanted(cells: Cell[]): Cell[] {
    const { view } = this.#room;
    const own = view.seats[view.you ?? 0];
    if (!own || cells.length === 0) return [];
    // After a miss in a duel, a quick opponent may already have given the turn back.
    const hasMissed = view.rules.mode === "duel" && own.shots.at(-1)?.result === "miss";
    if (hasMissed || !isMyTurn(view)) {
      this.unfired.value = { cause: "turn-passed", cells };
      return [];
    }
    const water = knownWater(view.rules, own);
    const useless = cells.filter((cell) => water.has(cellIndex(cell, view.rules.size)));
    if (useless.length > 0) this.unfired.value = { cause: "water", cells: useless };
    return cells.filter((cell) => !useless.includes(cell));
  }
}
