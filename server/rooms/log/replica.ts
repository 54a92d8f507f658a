/** Keeps a ledger in step with the log in the store. Its calls must not overlap. */
import type { Fact, Opening } from "../../../shared/room/facts.ts";
import type { RoomState } from "../../../shared/room/state.ts";
import { tagOf, type Logs } from "../../store/store.ts";
import { newEntry, NewerFormatError, readEntry, writeEntry } from "./entry.ts";
import { Ledger, replay, type FactListener, type Receipt } from "./room-log.ts";

export interface ReplicaListener {
  onFact: FactListener;
  /** The state does not follow from the one before: it was loaded, or the log forked or is gone. */
  onReplaced(state: RoomState | null): void;
}

/** The message quotes nothing of the log, which holds the fleets. */
export class UnreadableLogError extends Error {
  constructor(cause: unknown) {
    const newer = cause instanceof NewerFormatError;
    super(newer ? "The room's log is in a newer format." : "The room's log is damaged.");
  }
}

export interface Draft {
  key: string | null;
  opening: Opening | null;
  facts: Fact[];
  ttlMs: number;
}

export class Replica {
  /** Null until it is loaded, and for a room that does not exist. */
  ledger: Ledger | null = null;
  readonly #code: string;
  readonly #logs: Logs;
  readonly #listener: ReplicaListener;

  constructor(code: string, logs: Logs, listener: ReplicaListener) {
    this.#code = code;
    this.#logs = logs;
    this.#listener = listener;
  }

  /** Reads what is new. The last known entry is read too, to see that it is still there. */
  async sync(): Promise<void> {
    const { ledger } = this;
    if (ledger) {
      const [known, ...missed] = await this.#logs.read(this.#code, ledger.length - 1);
      if (known !== undefined && tagOf(known) === ledger.tag) {
        this.#reading(() => {
          for (const text of missed) ledger.apply(readEntry(text), this.#listener.onFact);
        });
        return;
      }
    }
    const log = await this.#logs.read(this.#code, 0);
    this.#replace(this.#reading(() => replay(this.#code, log)));
  }

  /** Takes a published entry. False if it does not follow, and only the log can tell what does. */
  receive(text: string, after: string | null): boolean {
    const { ledger } = this;
    if (!ledger) return false;
    return this.#reading(() => {
      const entry = readEntry(text);
      if (after !== ledger.tag) return ledger.hasJustApplied(entry);
      ledger.apply(entry, this.#listener.onFact);
      return true;
    });
  }

  /** Null if another entry came first. Either way the ledger then reaches the log's end. */
  async append({ key, opening, facts, ttlMs }: Draft): Promise<Receipt | null> {
    const { ledger } = this;
    const entry = newEntry({ key, opening, facts, elapsedMs: Date.now() - (ledger?.at ?? 0) });
    const append = { after: ledger?.tag ?? null, entry: writeEntry(entry), ttlMs };
    if (!(await this.#logs.append(this.#code, append))) await this.sync();
    else if (ledger) this.#reading(() => ledger.apply(entry, this.#listener.onFact));
    else this.#replace(new Ledger(this.#code, entry));
    // A conflict can be this very entry, which the Redis client has sent twice.
    return this.ledger?.receiptOf(key ?? entry.tag) ?? null;
  }

  #replace(ledger: Ledger | null): void {
    this.ledger = ledger;
    this.#listener.onReplaced(ledger?.state ?? null);
  }

  #reading<T>(read: () => T): T {
    try {
      return read();
    } catch (error) {
      this.ledger = null;
      throw new UnreadableLogError(error);
    }
  }
}
