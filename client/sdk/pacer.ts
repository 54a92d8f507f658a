/**
 * Sends a connection's commands in order, and slowly enough that the server never closes it for
 * flooding. Until the server has refused one for its rate, small commands are not delayed.
 */
import { LIMITS } from "../../shared/core/limits.ts";

/** Sends a command and calls `done` at its reply, or with `maySend` false only calls `done`. */
type Task = (maySend: boolean, done: () => void) => void;

/** Bounds what can be refused before the first refusal arrives. */
const MAX_UNANSWERED = 100;
const MS_PER_COMMAND = 1000 / LIMITS.commandsPerSecond;
/** The server counts each KiB as a message, and allows one every 4 ms. */
const MS_PER_KIB = 5;

export class Pacer {
  readonly #queue: { kib: number; task: Task }[] = [];
  #unanswered = 0;
  #commandGapMs = 0;
  #nextSendAt = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  add(command: object, task: Task): void {
    const { length } = new TextEncoder().encode(JSON.stringify(command));
    this.#queue.push({ kib: Math.floor(length / 1024), task });
    this.#sendDue();
  }

  /** Keeps to the server's rate of commands from here on. */
  slowDown(): void {
    this.#commandGapMs = MS_PER_COMMAND;
  }

  /** Gives up what is queued, which must not reach a new connection before its rooms are rejoined. */
  clear(): void {
    clearTimeout(this.#timer);
    for (const { task } of this.#queue.splice(0)) task(false, () => undefined);
  }

  #sendDue(): void {
    clearTimeout(this.#timer);
    while (this.#queue[0] && this.#unanswered < MAX_UNANSWERED) {
      const now = performance.now();
      if (now < this.#nextSendAt) {
        this.#timer = setTimeout(() => this.#sendDue(), this.#nextSendAt - now);
        return;
      }
      const { kib, task } = this.#queue[0];
      this.#queue.shift();
      this.#nextSendAt = now + this.#commandGapMs + kib * MS_PER_KIB;
      this.#unanswered++;
      task(true, () => {
        this.#unanswered--;
        queueMicrotask(() => this.#sendDue());
      });
    }
  }
}
