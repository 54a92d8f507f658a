/** Gathers many rooms' requests to one script into one call, which costs both ends far less. */
import type { RedisWatchdog } from "./watchdog.ts";
import type { Value } from "./scripts.ts";

/** It gives a reply for each room, or the error of that room alone. */
type Script<Reply> = (keyCount: number, keysAndArguments: Value[]) => Promise<(Reply | Error)[]>;

interface Request<Reply> {
  keys: string[];
  args: Value[];
  resolve: (reply: Reply) => void;
  reject: (error: unknown) => void;
}

/** Redis does nothing else during a call, and this many take it a millisecond or two. */
const MAX_ROOMS = 200;
/** How long a busy node waits for more. One that has a request at a time never waits. */
const GATHER_MS = { least: 2, most: 4 };
/** Each call costs as much as several shots, so a node with thousands of rooms waits longer. */
const ROOMS_FOR_EACH_MS = 600;

export class Batch<Reply> {
  readonly #script: Script<Reply>;
  readonly #watchdog: RedisWatchdog;
  readonly #countRooms: () => number;
  #mayCombineRooms: boolean;
  #gathered: Request<Reply>[] = [];
  #isBusy = false;

  /** `mayCombineRooms` is false where one call cannot reach the keys of several rooms. */
  constructor(
    script: Script<Reply>,
    watchdog: RedisWatchdog,
    mayCombineRooms: boolean,
    countRooms = (): number => 0,
  ) {
    this.#countRooms = countRooms;
    this.#script = script;
    this.#watchdog = watchdog;
    this.#mayCombineRooms = mayCombineRooms;
  }

  request(keys: string[], args: Value[]): Promise<Reply> {
    return new Promise((resolve, reject) => {
      const request = { keys, args, resolve, reject };
      if (!this.#mayCombineRooms) void this.#send([request]);
      else if (this.#gathered.push(request) === 1) this.#flushSoon();
    });
  }

  #flushSoon(): void {
    const { least, most } = GATHER_MS;
    const gatherMs = Math.min(
      Math.max(Math.floor(this.#countRooms() / ROOMS_FOR_EACH_MS), least),
      most,
    );
    if (this.#isBusy) setTimeout(() => this.#flush(), gatherMs);
    else setImmediate(() => this.#flush());
  }

  #flush(): void {
    const requests = this.#gathered;
    this.#gathered = [];
    this.#isBusy = requests.length > 1;
    for (let first = 0; first < requests.length; first += MAX_ROOMS) {
      void this.#send(requests.slice(first, first + MAX_ROOMS));
    }
  }

  async #send(requests: Request<Reply>[]): Promise<void> {
    const values: Value[] = [];
    for (const { keys } of requests) values.push(...keys);
    const keyCount = values.length;
    for (const { args } of requests) values.push(...args);
    try {
      const call = this.#script(keyCount, values);
      const replies = await this.#watchdog.call(
        requests.length > 1 ? call.catch(nullIfSharded) : call,
      );
      if (replies) {
        this.#settle(requests, replies);
      } else {
        this.#mayCombineRooms = false;
        for (const request of requests) void this.#send([request]);
      }
    } catch (error) {
      for (const { reject } of requests) reject(error);
    }
  }

  #settle(requests: Request<Reply>[], replies: (Reply | Error)[]): void {
    requests.forEach(({ resolve, reject }, index) => {
      const reply = replies[index] ?? new Error("A script left a room unanswered.");
      if (reply instanceof Error) reject(this.#watchdog.failure(reply));
      else resolve(reply);
    });
  }
}

/** A hosted Redis may be sharded behind one address. It refuses the call before running any of it. */
function nullIfSharded(error: unknown): null {
  if (error instanceof Error && error.message.includes("CROSSSLOT")) return null;
  throw error;
}
