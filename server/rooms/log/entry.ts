/**
 * The stored form of a log's entries. It is for ever: a later version may add to it, and must go
 * on reading this one.
 *
 * An entry is TAG, then the KEY of the command that caused it if that had an `id`, and then a JSON
 * array: the milliseconds since the entry before, and a tuple for each fact. The first entry counts
 * from 1970, and has the format's version and the room's opening before its facts.
 */
import type { ShotResult } from "../../../shared/game/board.ts";
import { randomToken } from "../../../shared/game/random.ts";
import type { Direction } from "../../../shared/game/ship.ts";
import type { Fact, Opening } from "../../../shared/room/facts.ts";
import { TAG_LENGTH, tagOf } from "../../store/store.ts";
import { secureRandom } from "../secure-random.ts";
import { STORED_FACTS, STORED_OPENING, type StoredFact } from "./format-1.ts";

export const FORMAT = 1;

export interface Entry {
  tag: string;
  key: string | null;
  elapsedMs: number;
  opening: Opening | null;
  facts: Fact[];
}

/** Only a newer node can serve this room. */
export class NewerFormatError extends Error {}

type StoredShip = [row: number, col: number, direction: Direction, length: number];
type Header = { format: number } & Opening;

const SHOT_LETTERS = { miss: "m", hit: "h", sunk: "s" } as const;
const SHOT_RESULTS: Record<"m" | "h" | "s", ShotResult> = { m: "miss", h: "hit", s: "sunk" };

export function newEntry({ key, elapsedMs, opening, facts }: Omit<Entry, "tag">): Entry {
  return { tag: randomToken(TAG_LENGTH, secureRandom), key, elapsedMs, opening, facts };
}

export function writeEntry({ tag, key, elapsedMs, opening, facts }: Entry): string {
  const header: Header[] = opening ? [{ format: FORMAT, ...opening }] : [];
  return tag + (key ?? "") + JSON.stringify([elapsedMs, ...header, ...facts.map(writeFact)]);
}

/** Throws if the text is no entry. What it throws may quote the text, so it must not be logged. */
export function readEntry(text: string): Entry {
  const start = text.indexOf("[");
  const [elapsedMs, ...items] = JSON.parse(text.slice(start)) as [number, ...unknown[]];
  if (start < TAG_LENGTH || !Number.isFinite(elapsedMs)) throw new Error("This is no entry.");
  const opening = Array.isArray(items[0]) ? null : readHeader(items.shift() as Header);
  const key = text.slice(TAG_LENGTH, start) || null;
  return {
    tag: tagOf(text),
    key,
    elapsedMs,
    opening,
    facts: items.map((item) => readFact(checkFact(item as unknown[]))),
  };
}

function readHeader({ format, ...opening }: Header): Opening {
  if (format > FORMAT) throw new NewerFormatError();
  if (format !== FORMAT) throw new Error("This is no header.");
  return STORED_OPENING.parse(opening);
}

function writeFact(fact: Fact): StoredFact {
  switch (fact.type) {
    case "joined":
      return ["j", fact.seat, fact.player, fact.name, fact.bot];
    case "placed": {
      const ships = fact.ships.map((s): StoredShip => [s.row, s.col, s.direction, s.length]);
      return ["p", fact.seat, fact.salt, ships];
    }
    case "turn":
      return ["t", fact.turn, fact.shotsDue];
    case "miss":
    case "hit":
    case "sunk": {
      const { type, seat, row, col, turn, shotsDue } = fact;
      return fact.auto
        ? [SHOT_LETTERS[type], seat, row, col, turn, shotsDue, 1]
        : [SHOT_LETTERS[type], seat, row, col, turn, shotsDue];
    }
    case "ended":
      return ["e", fact.winner, fact.reason];
    case "chat":
      return ["c", fact.seat, fact.text];
    case "peeked":
      return ["k", fact.seat];
    case "rematch":
      return ["r", fact.seat, fact.next];
  }
}

function checkFact(item: unknown[]): StoredFact {
  const letter = String(item[0]);
  if (!Object.hasOwn(STORED_FACTS, letter)) throw new NewerFormatError();
  return STORED_FACTS[letter as keyof typeof STORED_FACTS].parse(item);
}

function readFact(stored: StoredFact): Fact {
  switch (stored[0]) {
    case "j":
      return {
        type: "joined",
        seat: stored[1],
        player: stored[2],
        name: stored[3],
        bot: stored[4],
      };
    case "p": {
      const ships = stored[3].map(([row, col, direction, length]) => {
        return { row, col, direction, length };
      });
      return { type: "placed", seat: stored[1], salt: stored[2], ships };
    }
    case "t":
      return { type: "turn", turn: stored[1], shotsDue: stored[2] };
    case "m":
    case "h":
    case "s": {
      const [letter, seat, row, col, turn, shotsDue, auto] = stored;
      return { type: SHOT_RESULTS[letter], seat, row, col, auto: auto === 1, turn, shotsDue };
    }
    case "e":
      return { type: "ended", winner: stored[1], reason: stored[2] };
    case "c":
      return { type: "chat", seat: stored[1], text: stored[2] };
    case "k":
      return { type: "peeked", seat: stored[1] };
    case "r":
      return { type: "rematch", seat: stored[1], next: stored[2] };
  }
}
