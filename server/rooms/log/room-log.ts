/** A room's log as far as this node has read it: the state, and what each entry did. */
import { evolve } from "../../../shared/room/evolve.ts";
import type { Fact } from "../../../shared/room/facts.ts";
import { emptyRoom, type RoomState } from "../../../shared/room/state.ts";
import { readEntry, type Entry } from "./entry.ts";
import { KeyIndex } from "./key-index.ts";

/** The events that one entry caused, from which the reply to its command can be built again. */
export interface Receipt {
  firstSeq: number;
  lastSeq: number;
}

/** Called when the state has just evolved by the fact. */
export type FactListener = (state: RoomState, fact: Fact, at: number) => void;

const RECENT_ENTRIES = 4;

export class Ledger {
  readonly state: RoomState;
  readonly openedAt: number;
  length = 0;
  /** The tag and the time of the last entry. */
  tag = "";
  at = 0;
  /** Each entry's place, by its command's key, or by its tag where there is none. */
  readonly #places = new KeyIndex();
  /** By place, the `seq` of each entry's last event. */
  readonly #lastSeqs: number[] = [];
  readonly #recentTags = new Array<string>(RECENT_ENTRIES);

  /** Like `apply`, it throws on a damaged log. */
  constructor(code: string, first: Entry, onFact?: FactListener) {
    if (!first.opening) throw new Error("The log has no opening.");
    this.state = emptyRoom(code, first.opening);
    this.openedAt = first.elapsedMs;
    this.apply(first, onFact);
  }

  /** After a throw the state is half changed, and the ledger must be dropped. */
  apply({ tag, key, elapsedMs, facts }: Entry, onFact?: FactListener): void {
    const place = this.length++;
    this.tag = tag;
    this.at += elapsedMs;
    for (const fact of facts) {
      evolve(this.state, fact, this.at);
      onFact?.(this.state, fact, this.at);
    }
    this.#places.add(key ?? tag);
    this.#lastSeqs.push(this.state.seq);
    this.#recentTags[place % RECENT_ENTRIES] = tag;
  }

  receiptOf(keyOrTag: string): Receipt | undefined {
    const place = this.#places.placeOf(keyOrTag);
    if (place === undefined) return undefined;
    const seqBefore = place === 0 ? 0 : (this.#lastSeqs[place - 1] ?? 0);
    return { firstSeq: seqBefore + 1, lastSeq: this.#lastSeqs[place] ?? seqBefore };
  }

  /** Whether it is among the last few, as an entry is whose publication comes a little late. */
  hasJustApplied({ tag }: Entry): boolean {
    return this.#recentTags.includes(tag);
  }
}

/** Null for an empty log. Throws on a damaged one. */
export function replay(code: string, log: string[], onFact?: FactListener): Ledger | null {
  const [first, ...rest] = log;
  if (first === undefined) return null;
  const ledger = new Ledger(code, readEntry(first), onFact);
  for (const text of rest) ledger.apply(readEntry(text), onFact);
  return ledger;
}
