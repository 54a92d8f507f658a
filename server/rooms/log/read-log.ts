/** Reads a whole log. A long one is read in pages and replayed in steps, as a task of the work queue. */
import type { Disclosure } from "../../../shared/room/disclose.ts";
import { waitFor, type Steps } from "../../limits/work-queue.ts";
import { tagOf, type Logs } from "../../store/store.ts";
import { readEntry } from "./entry.ts";
import { RoomLog } from "./room-log.ts";

/** It holds any game on the classic board. Many rooms may ask for theirs at once. */
const FIRST_PAGE_ENTRIES = 400;
const PAGE_ENTRIES = 2000;
/** About a millisecond of replay. Entries differ in size, since a salvo is one. */
const STEP_CHARACTERS = 16_000;

export type LogReader = Pick<Logs, "read">;

/** For a log that is in hand, such as an archived one. */
export function logsOf(entries: string[]): LogReader {
  return {
    read: (_, from, limit = Infinity) => Promise.resolve(entries.slice(from, from + limit)),
  };
}

export function readFirstPage(logs: Logs, code: string): Promise<string[]> {
  return logs.read(code, 0, FIRST_PAGE_ENTRIES);
}

/** Whether the first page is the whole log, and quick to replay. */
export function isShortLog(firstPage: string[]): boolean {
  const characters = firstPage.reduce((sum, entry) => sum + entry.length, 0);
  return firstPage.length < FIRST_PAGE_ENTRIES && characters <= STEP_CHARACTERS;
}

/** Null for an empty log. The events are added to `events`, if it is given. */
export function* readLog(
  logs: LogReader,
  code: string,
  events?: Disclosure[],
): Steps<RoomLog | null> {
  let log: RoomLog | null = null;
  let characters = 0;
  for (;;) {
    // Pages overlap by an entry, which shows whether a failover has changed the log between them.
    const page: string[] = yield* waitFor(logs.read(code, log ? log.length - 1 : 0, PAGE_ENTRIES));
    const isLast = page.length < PAGE_ENTRIES;
    if (log && tagOf(page.shift() ?? "") !== log.tag) {
      events?.splice(0);
      return yield* readLog(logs, code, events);
    }
    for (const text of page) {
      const entry = readEntry(text);
      log ??= new RoomLog(code, entry);
      const applied = log.apply(entry, events !== undefined);
      events?.push(...applied);
      characters += text.length;
      if (characters < STEP_CHARACTERS) continue;
      characters = 0;
      yield;
    }
    if (isLast) return log;
  }
}
