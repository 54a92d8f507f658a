/** Keeps this node's copy of a room's log in step with the store. Its calls must not overlap. */
import { accept, type Result } from "../../../shared/core/result.ts";
import type { Disclosure } from "../../../shared/room/disclose.ts";
import type { Fact, Opening } from "../../../shared/room/facts.ts";
import { UNLIMITED } from "../../limits/rate-limiter.ts";
import type { Payer, Steps, WorkQueue } from "../../limits/work-queue.ts";
import { tagOf, type Logs } from "../../store/store.ts";
import { newEntry, readEntry, writeEntry } from "./entry.ts";
import { LoadRefusedError, UnreadableLogError } from "./errors.ts";
import { isShortLog, readFirstPage, readLog } from "./read-log.ts";
import { replay, type Receipt, type RoomLog } from "./room-log.ts";

/**
 * What followers must be told: the events since the last change, or `"replaced"` for a state that
 * does not follow from the one before, because it was loaded, or the log forked or is gone.
 */
export type Change = Disclosure[] | "replaced";

/** An entry that is still to be appended. Only a log's first has an opening. */
export interface Draft {
  key: string | null;
  opening: Opening | null;
  facts: Fact[];
}

export interface Appended {
  /** Null if another entry came first. */
  receipt: Receipt | null;
  change: Change;
}

export class Replica {
  /** Null until it is loaded, for a room that does not exist, and for an unreadable log. */
  log: RoomLog | null = null;
  readonly #code: string;
  readonly #store: Logs;
  readonly #work: WorkQueue;

  constructor(code: string, store: Logs, work: WorkQueue) {
    this.#work = work;
    this.#code = code;
    this.#store = store;
  }

  /** Whether the store can cheaply tell that nothing is new, as mostly nothing is. */
  async isAtEnd(): Promise<boolean> {
    return this.log !== null && (await this.#store.lastTag?.(this.#code)) === this.log.tag;
  }

  /** Reads what is new. The last known entry is read too, to see that it is still there. */
  async sync(payer: Payer = UNLIMITED): Promise<Change> {
    const { log } = this;
    if (log) {
      const [known, ...missed] = await this.#store.read(this.#code, log.length - 1);
      if (known !== undefined && tagOf(known) === log.tag) {
        return this.#dropOnError(() => missed.flatMap((text) => log.apply(readEntry(text))));
      }
    }
    const firstPage = await readFirstPage(this.#store, this.#code);
    return isShortLog(firstPage) ? this.#replace(firstPage) : this.#loadLongLog(payer);
  }

  /** Applies a published entry. Null if it is unconfirmed or leaves a gap, so that a sync is needed. */
  receive(text: string, after: string | null, isConfirmed: boolean): Change | null {
    const { log } = this;
    if (!log) return null;
    return this.#dropOnError(() => {
      const entry = readEntry(text);
      if (isConfirmed && after === log.tag) return log.apply(entry);
      return log.hasJustApplied(entry) ? [] : null;
    });
  }

  /** Appends unless the log has moved on. Either way the copy then reaches the log's end. */
  async append(
    { key, opening, facts }: Draft,
    { at, ttlMs }: { at: number; ttlMs: number },
  ): Promise<Appended> {
    const { log } = this;
    const entry = newEntry({ key, opening, facts, elapsedMs: at - (log?.at ?? 0) });
    const text = writeEntry(entry);
    const append = { after: log?.tag ?? null, entry: text, ttlMs };
    let change: Change;
    if (!(await this.#store.append(this.#code, append))) change = await this.sync();
    else change = log ? this.#dropOnError(() => log.apply(entry)) : this.#replace([text]);
    // The entry that came first can be this very one, which the Redis client has sent twice.
    return { receipt: this.log?.receiptOf(key ?? entry.tag) ?? null, change };
  }

  async #loadLongLog(payer: Payer): Promise<Change> {
    const [logs, code] = [this.#store, this.#code];
    function* load(): Steps<Result<RoomLog | null>> {
      return accept(yield* readLog(logs, code));
    }
    const loaded = await this.#work.run(payer, load()).catch((error: unknown) => {
      if (error instanceof UnreadableLogError) this.log = null;
      throw error;
    });
    if (!loaded.ok) throw new LoadRefusedError(loaded);
    this.log = loaded.value;
    return "replaced";
  }

  #replace(entries: string[]): Change {
    this.log = this.#dropOnError(() => replay(this.#code, entries));
    return "replaced";
  }

  #dropOnError<T>(read: () => T): T {
    try {
      return read();
    } catch (error) {
      this.log = null;
      throw error;
    }
  }
}
