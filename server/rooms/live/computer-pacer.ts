/** Decides when the computer moves, in all the rooms of one node, and keeps it to a CPU budget. */
import { decideComputerShots, type ComputerSeat } from "../../../shared/room/computer.ts";
import type { Fact } from "../../../shared/room/facts.ts";
import type { RoomState } from "../../../shared/room/state.ts";
import { secureRandom } from "../../ops/secure-random.ts";

/** The share of the node's time for small boards, and again for large ones. People get the rest. */
const CPU_SHARE = 1 / 4;
/** Larger boards have a budget of their own, so that many of them slow no ordinary game. */
const MAX_SMALL_BOARD = 20;

export class ComputerPacer {
  readonly #delayMs: number;
  /** When each CPU budget has recovered from the moves so far, on the monotonic clock. */
  readonly #budgetFreeAt = { small: 0, large: 0 };
  /** When the CPU budget allows each room's next move. */
  readonly #allowedAt = new WeakMap<RoomState, number>();

  constructor(delayMs: number) {
    this.#delayMs = delayMs;
  }

  /** For a room in which it is the computer's turn. Its delay is at most half of the turn's clock. */
  movesAt(state: RoomState): number {
    const { turnStartedAt, clock } = state;
    const halfTurnMs = clock ? (clock.deadline - clock.startedAt) / 2 : Infinity;
    const delayedUntil = turnStartedAt + Math.min(this.#delayMs, halfTurnMs);
    return Math.max(delayedUntil, this.#allowedAt.get(state) ?? 0);
  }

  move(state: RoomState, mover: ComputerSeat, now: number): Fact[] {
    const startedAt = performance.now();
    const facts = decideComputerShots(state, mover, secureRandom);
    const endedAt = performance.now();
    const recoveryMs = (endedAt - startedAt) / CPU_SHARE;
    const budget = state.rules.size > MAX_SMALL_BOARD ? "large" : "small";
    this.#budgetFreeAt[budget] = Math.max(this.#budgetFreeAt[budget], endedAt) + recoveryMs;
    this.#allowedAt.set(state, now + Math.floor(this.#budgetFreeAt[budget] - endedAt));
    return facts;
  }
}
