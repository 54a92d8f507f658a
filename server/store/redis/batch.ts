/** Gathers many rooms' runs of one script into one call, which costs both ends far less. */
import type { Link } from "./link.ts";
import type { ScriptCalls, Value } from "./scripts.ts";

interface Run<Reply> {
  keys: string[];
  args: Value[];
  resolve: (reply: Reply) => void;
  reject: (error: unknown) => void;
}

/** Redis does nothing else during a call, and this many take it about 2 ms. */
const MOST_RUNS = 200;
/** How long a busy node waits for more. One that has a run at a time never waits. */
const GATHER_MS = 2;

export class Batch<Reply> {
  readonly #script: ScriptCalls<Reply>;
  readonly #link: Link;
  #mayJoinRooms: boolean;
  #gathered: Run<Reply>[] = [];
  #isBusy = false;

  /** `mayJoinRooms` is false where one call cannot reach the keys of several rooms. */
  constructor(script: ScriptCalls<Reply>, link: Link, mayJoinRooms: boolean) {
    this.#script = script;
    this.#link = link;
    this.#mayJoinRooms = mayJoinRooms;
  }

  run(keys: string[], args: Value[]): Promise<Reply> {
    if (!this.#mayJoinRooms) return this.#link.call(this.#script.once(keys, args));
    return new Promise((resolve, reject) => {
      if (this.#gathered.push({ keys, args, resolve, reject }) > 1) return;
      if (this.#isBusy) setTimeout(this.#flush, GATHER_MS);
      else setImmediate(this.#flush);
    });
  }

  readonly #flush = (): void => {
    const runs = this.#gathered;
    this.#gathered = [];
    this.#isBusy = runs.length > 1;
    for (let first = 0; first < runs.length; first += MOST_RUNS) {
      void this.#send(runs.slice(first, first + MOST_RUNS));
    }
  };

  async #send(runs: Run<Reply>[]): Promise<void> {
    try {
      const replies = await this.#link.call(this.#script.many(runs).catch(nullIfSharded));
      if (!replies) this.#mayJoinRooms = false;
      for (const [index, { keys, args, resolve, reject }] of runs.entries()) {
        const reply = replies?.[index];
        if (reply === undefined) this.run(keys, args).then(resolve, reject);
        else if (reply instanceof Error) reject(this.#link.failure(reply));
        else resolve(reply);
      }
    } catch (error) {
      for (const { reject } of runs) reject(error);
    }
  }
}

/** A hosted Redis may be sharded behind one address. It refuses the call before running any of it. */
function nullIfSharded(error: Error): null {
  if (error.message.includes("CROSSSLOT")) return null;
  throw error;
}
