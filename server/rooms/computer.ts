/** When the computer moves, in all the rooms of one node. */
import { decideComputerShots, type ComputerSeat } from "../../shared/room/computer.ts";
import type { Fact } from "../../shared/room/facts.ts";
import type { RoomState } from "../../shared/room/state.ts";
import { secureRandom } from "./secure-random.ts";

/** Of the node's time, for small boards and again for large ones. The rest is kept for people. */
const SHARE_OF_TIME = 1 / 4;
/** Larger boards are paced apart, so that a crowd of them slows no ordinary game. */
const LARGEST_SMALL_BOARD = 20;

export class Computer {
  readonly #delayMs: number;
  /** The time at which all the aiming so far comes down to its share. */
  readonly #paidAt = { small: 0, large: 0 };
  readonly #restsUntil = new WeakMap<RoomState, number>();

  constructor(delayMs: number) {
    this.#delayMs = delayMs;
  }

  /** For a room in which it is the computer's turn. It uses at most half of a clock. */
  movesAt(state: RoomState): number {
    const { turnStartedAt, clock } = state;
    const halfTurnMs = clock ? (clock.deadline - clock.startedAt) / 2 : Infinity;
    const pacedAt = turnStartedAt + Math.min(this.#delayMs, halfTurnMs);
    return Math.max(pacedAt, this.#restsUntil.get(state) ?? 0);
  }

  move(state: RoomState, mover: ComputerSeat): Fact[] {
    const startedAt = performance.now();
    const facts = decideComputerShots(state, mover, secureRandom);
    const owedMs = (performance.now() - startedAt) / SHARE_OF_TIME;
    const boards = state.rules.size > LARGEST_SMALL_BOARD ? "large" : "small";
    this.#paidAt[boards] = Math.max(this.#paidAt[boards], Date.now()) + owedMs;
    this.#restsUntil.set(state, Math.floor(this.#paidAt[boards]));
    return facts;
  }
}
