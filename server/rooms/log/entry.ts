/**
 * The stored form of a log's entries, which every later release must go on reading.
 *
 * An entry is a tag, then the idempotency key of its command if that had an `id`, and then a JSON
 * array: the milliseconds since the entry before, and a tuple for each fact. The first entry counts
 * from 1970, and has the header before its facts.
 */
import { randomToken } from "../../../shared/game/random.ts";
import type { Fact, Opening } from "../../../shared/room/facts.ts";
import { secureRandom } from "../../ops/secure-random.ts";
import { TAG_LENGTH, tagOf } from "../../store/store.ts";
import { DamagedLogError } from "./errors.ts";
import { readHeader, writeHeader } from "./header.ts";
import { readFact, writeFact } from "./stored-facts.ts";

export interface Entry {
  tag: string;
  key: string | null;
  elapsedMs: number;
  opening: Opening | null;
  facts: Fact[];
}

export function newEntry({ key, elapsedMs, opening, facts }: Omit<Entry, "tag">): Entry {
  return { tag: randomToken(TAG_LENGTH, secureRandom), key, elapsedMs, opening, facts };
}

export function writeEntry({ tag, key, elapsedMs, opening, facts }: Entry): string {
  const header = opening ? [writeHeader(opening)] : [];
  return tag + (key ?? "") + JSON.stringify([elapsedMs, ...header, ...facts.map(writeFact)]);
}

/** Throws an `UnreadableLogError`, and nothing else. */
export function readEntry(text: string): Entry {
  const start = text.indexOf("[");
  if (start < TAG_LENGTH) throw new DamagedLogError();
  const [elapsedMs, ...items] = parseArray(text.slice(start));
  if (typeof elapsedMs !== "number" || !Number.isFinite(elapsedMs)) throw new DamagedLogError();
  const opening = Array.isArray(items[0]) ? null : readHeader(items.shift());
  const key = text.slice(TAG_LENGTH, start) || null;
  return { tag: tagOf(text), key, elapsedMs, opening, facts: items.map(readFact) };
}

function parseArray(json: string): unknown[] {
  try {
    return JSON.parse(json) as unknown[];
  } catch {
    // The parser's error quotes the text.
    throw new DamagedLogError();
  }
}
