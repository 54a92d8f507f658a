/** Runs the lines of a session in order, and accounts for those that were refused or never sent. */
import { mustPlace } from "../../../shared/summary/due.ts";
import type { View } from "../../sdk/index.ts";
import { plainText } from "../plain-text.ts";
import type { Line } from "./commands.ts";
import type { Context } from "./context.ts";
import { namesOf } from "./firing.ts";
import { isMove, isShot, runLine } from "./lines.ts";

const LINES_NAMED = 3;
const LONGEST_QUOTE = 40;

export class LineQueue {
  readonly #context: Context;
  readonly #ending: AbortController;
  readonly #shotsAtStart: number;
  readonly #waiting = new Set<Line>();
  #running: { line: Line; shotsBefore: number; startedAtMs: number } | null = null;
  #last = Promise.resolve();
  #refusedShots = 0;

  /** Nothing runs once `ending` has aborted, and a fault in a line aborts it. */
  constructor(context: Context, ending: AbortController) {
    this.#context = context;
    this.#ending = ending;
    this.#shotsAtStart = ownShots(context.room.view);
  }

  /** How long the present line has waited for the server; 0 if there is none. */
  get waitedMs(): number {
    return this.#running ? performance.now() - this.#running.startedAtMs : 0;
  }

  /** How many shots were refused, if none was fired; otherwise 0. */
  get shotsRefusedInVain(): number {
    return ownShots(this.#context.room.view) > this.#shotsAtStart ? 0 : this.#refusedShots;
  }

  add(text: string): void {
    const line = { text, typedAt: this.#context.room.view };
    this.#waiting.add(line);
    this.after(async () => {
      this.#waiting.delete(line);
      const shotsBefore = ownShots(this.#context.room.view);
      this.#running = { line, shotsBefore, startedAtMs: performance.now() };
      const isAccepted = await runLine(this.#context, line);
      if (this.#ending.signal.aborted) return;
      this.#running = null;
      if (!isAccepted && isShot(text)) this.#refusedShots++;
    });
  }

  /** Runs a step after the lines so far, and before any later one. */
  after(step: () => void | Promise<void>): void {
    this.#last = this.#last
      .then(() => (this.#ending.signal.aborted ? undefined : step()))
      .catch((error: unknown) => this.#ending.abort(error));
  }

  /** For the end of the session: what the player entered and the server has not confirmed. */
  describeUnsent(): string[] {
    const { room, aimed, draft } = this.#context;
    const { view } = room;
    const unsent = [...this.#waiting].map(({ text }) => text).filter(isMove);
    const running = this.#unconfirmed();
    if (view.phase === "ended") {
      const shots = [...running, ...unsent].filter(isShot);
      return shots.length > 0 ? [`The game ended before ${quoted(shots)}.`] : [];
    }
    return [
      draft.length > 0 && mustPlace(view) && 'Your ships were not sent: "ready" sends them.',
      aimed.length > 0 &&
        !running.some(isShot) &&
        `Not fired, since the salvo was not full: ${namesOf(aimed, view)}.`,
      running.length > 0 && `No answer came to ${quoted(running)}, so it may not have counted.`,
      unsent.length > 0 && `Not sent: ${quoted(unsent)}.`,
    ].filter((line) => line !== false);
  }

  /** A shot lands before its reply comes, so the view may have confirmed it already. */
  #unconfirmed(): string[] {
    if (!this.#running) return [];
    const { line, shotsBefore } = this.#running;
    const hasLanded = ownShots(this.#context.room.view) > shotsBefore;
    return isMove(line.text) && !hasLanded ? [line.text] : [];
  }
}

/** Without those that the clock fired. */
function ownShots({ you, seats }: View): number {
  return you === null ? 0 : (seats[you]?.shots.filter(({ auto }) => !auto).length ?? 0);
}

function quoted(texts: string[]): string {
  const named = texts
    .slice(0, LINES_NAMED)
    .map((text) => `"${plainText(text.trim().slice(0, LONGEST_QUOTE))}"`);
  const more = texts.length - named.length;
  return named.join(", ") + (more > 0 ? ` and ${more} more` : "");
}
