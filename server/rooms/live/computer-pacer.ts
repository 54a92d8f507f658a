/** Decides when the computer moves, in all the rooms of one node, and shares its CPU budget fairly. */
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
  /** For each budget and address, when its part has recovered from its moves, on the monotonic clock. */
  readonly #freeAt = { small: new Map<object, number>(), large: new Map<object, number>() };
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

  /** The addresses that are drawing on a budget have equal parts of it, however many rooms each has. */
  move(state: RoomState, mover: ComputerSeat, now: number, address: object): Fact[] {
    const startedAt = performance.now();
    const facts = decideComputerShots(state, mover, secureRandom);
    const endedAt = performance.now();
    const freeAt = this.#freeAt[state.rules.size > MAX_SMALL_BOARD ? "large" : "small"];
    for (const [each, at] of freeAt) if (at <= endedAt) freeAt.delete(each);
    const sharers = freeAt.size + (freeAt.has(address) ? 0 : 1);
    const recoveredAt =
      (freeAt.get(address) ?? endedAt) + ((endedAt - startedAt) * sharers) / CPU_SHARE;
    freeAt.set(address, recoveredAt);
    this.#allowedAt.set(state, now + Math.floor(recoveredAt - endedAt));
    return facts;
  }
}
