/** What a local game does without being asked: the computer's moves, and time-outs. */
import type { Cell } from "../../../../shared/game/cell.ts";
import { decideTimeout } from "../../../../shared/room/clock.ts";
import { computerToMove, type ComputerSeat } from "../../../../shared/room/computer.ts";
import { decideFire } from "../../../../shared/room/firing.ts";
import { aim, type AimRequest } from "./aim.ts";
import { orThrow } from "./start.ts";
import type { StoredGame } from "./stored-game.ts";
import { viewFor } from "./views.ts";

/** As long as a server's computer pauses by default. */
export const COMPUTER_DELAY_MS = 700;
/** The clock is read this often, since a timer stands still while a device sleeps. */
const CHECK_CLOCK_EVERY_MS = 1000;
/** A worker that is silent for this long may never load. */
const WORKER_TIMEOUT_MS = 3000;

export class AutomaticMoves {
  readonly #game: StoredGame;
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** Changes whenever what was scheduled is called off. */
  #run = 0;
  /** Null where workers are forbidden, or once it has failed. */
  #worker: Worker | null | undefined;
  #lastAim: Promise<unknown> = Promise.resolve();

  constructor(game: StoredGame) {
    this.#game = game;
  }

  /** Replaces whatever was scheduled. */
  schedule(extraDelayMs = 0): void {
    this.cancel();
    const { state } = this.#game;
    const [mover, { clock }] = [computerToMove(state), state];
    if (mover) {
      const halfTurnMs = clock ? (clock.deadline - clock.startedAt) / 2 : Infinity;
      const delayMs = Math.min(COMPUTER_DELAY_MS, halfTurnMs) + extraDelayMs;
      this.#timer = setTimeout(() => void this.#move(mover), delayMs);
    } else if (clock) {
      const delayMs = Math.min(clock.deadline - Date.now(), CHECK_CLOCK_EVERY_MS) + extraDelayMs;
      this.#timer = setTimeout(() => this.#checkClock(extraDelayMs), delayMs);
    }
  }

  cancel(): void {
    clearTimeout(this.#timer);
    this.#run++;
  }

  close(): void {
    this.cancel();
    this.#dropWorker();
  }

  async #move(mover: ComputerSeat): Promise<void> {
    const [game, run] = [this.#game, this.#run];
    const request = { ...mover, view: viewFor(game.state, null), seed: game.seed };
    // One at a time, so that an answer cannot be taken for a later request's.
    const aiming = this.#lastAim.then(() => this.#askWorker(request));
    this.#lastAim = aiming;
    const aimed = await aiming;
    game.refresh();
    if (run !== this.#run) return;
    game.append(orThrow(decideFire(game.state, mover.seat, { cells: aimed ?? aim(request) })));
  }

  /** A deadline that passed while the page was away starts the turn afresh, as a server's outage does. */
  #checkClock(extraDelayMs: number): void {
    const [game, run, now] = [this.#game, this.#run, Date.now()];
    if (now >= (game.state.clock?.deadline ?? Infinity)) game.refresh();
    if (run !== this.#run) return;
    const facts = decideTimeout(game.state, { now, storeAwayAt: 0 }, game.sharedRandom);
    if (facts.length > 0) game.append(facts);
    else this.schedule(extraDelayMs);
  }

  /** Null if there is no worker to ask. */
  #askWorker(request: AimRequest): Promise<Cell[] | null> {
    if (this.#worker === undefined) this.#worker = startWorker();
    const worker = this.#worker;
    if (!worker) return Promise.resolve(null);
    return new Promise((resolve) => {
      const fail = (): void => {
        this.#dropWorker();
        resolve(null);
      };
      const timer = setTimeout(fail, WORKER_TIMEOUT_MS);
      worker.onerror = fail;
      worker.onmessage = ({ data }: MessageEvent<Cell[]>) => {
        clearTimeout(timer);
        resolve(data);
      };
      worker.postMessage(request);
    });
  }

  #dropWorker(): void {
    this.#worker?.terminate();
    this.#worker = null;
  }
}

function startWorker(): Worker | null {
  try {
    return new Worker(new URL("./aim-worker.ts", import.meta.url), { type: "module" });
  } catch {
    return null;
  }
}
