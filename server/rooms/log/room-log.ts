/** A room's log as far as this node has read it: the state, and what each entry did. */
import { discloseFact, type Disclosure } from "../../../shared/room/disclose.ts";
import { evolve } from "../../../shared/room/evolve.ts";
import type { Fact } from "../../../shared/room/facts.ts";
import { emptyRoom, type RoomState } from "../../../shared/room/state.ts";
import { readEntry, type Entry } from "./entry.ts";
import { DamagedLogError, NewerFormatError } from "./errors.ts";
import { KeyIndex } from "./key-index.ts";

/** The events that one entry caused, from which the reply to its command can be built again. */
export interface Receipt {
  firstSeq: number;
  lastSeq: number;
}

const RECENT_ENTRIES = 4;

export class RoomLog {
  readonly state: RoomState;
  /** The first entry's tag. Unlike the code, it lets nobody in. */
  readonly id: string;
  readonly openedAt: number;
  length = 0;
  /** The tag and the time of the last entry. */
  tag = "";
  at = 0;
  /** Each entry's index, by its idempotency key, or by its tag where it has none. */
  readonly #indexes = new KeyIndex();
  /** The `seq` of each entry's last event. */
  readonly #lastSeqs: number[] = [];
  readonly #recentTags = new Array<string>(RECENT_ENTRIES);

  /** Reads only the header. The first entry is then applied like any other. */
  constructor(code: string, first: Entry) {
    if (!first.opening) throw new DamagedLogError();
    this.state = emptyRoom(code, first.opening);
    this.id = first.tag;
    this.openedAt = first.elapsedMs;
  }

  /**
   * Evolves the state, and gives an event for each fact if that is wanted. After an `UnreadableLogError` the state is
   * half changed, and this object must be dropped.
   */
  apply({ tag, key, elapsedMs, opening, facts }: Entry, wantsEvents = true): Disclosure[] {
    if (opening && this.length > 0) throw new NewerFormatError();
    this.tag = tag;
    this.at += elapsedMs;
    const events: Disclosure[] = [];
    for (const fact of facts) {
      this.#evolve(fact);
      // At once, because the entry's next fact changes the state that this event is built from.
      if (wantsEvents) events.push(discloseFact(this.state, fact, this.at));
    }
    this.#indexes.add(key ?? tag);
    this.#lastSeqs.push(this.state.seq);
    this.#recentTags[this.length++ % RECENT_ENTRIES] = tag;
    return events;
  }

  receiptOf(keyOrTag: string): Receipt | null {
    const index = this.#indexes.indexOf(keyOrTag);
    if (index === undefined) return null;
    const seqBefore = index === 0 ? 0 : (this.#lastSeqs[index - 1] ?? 0);
    return { firstSeq: seqBefore + 1, lastSeq: this.#lastSeqs[index] ?? seqBefore };
  }

  /** Whether it is among the last few, as an entry is whose publication comes a little late. */
  hasJustApplied({ tag }: Entry): boolean {
    return this.#recentTags.includes(tag);
  }

  #evolve(fact: Fact): void {
    try {
      evolve(this.state, fact, this.at);
    } catch {
      throw new DamagedLogError();
    }
  }
}

/** Null for an empty log. The events are added to `events`, if it is given. */
export function replay(code: string, entries: string[], events?: Disclosure[]): RoomLog | null {
  let log: RoomLog | null = null;
  for (const text of entries) {
    const entry = readEntry(text);
    log ??= new RoomLog(code, entry);
    const applied = log.apply(entry, events !== undefined);
    events?.push(...applied);
  }
  return log;
}
