/**
 * A fact as the tuple that is stored. A new kind of fact, or a new value in an old kind, takes a new
 * letter: release 1 reports an unknown letter as a newer format, but an unknown value as damage.
 */
import type { z } from "zod";
import type { ShotResult } from "../../../shared/game/board.ts";
import type { Direction } from "../../../shared/game/ship.ts";
import type { Fact } from "../../../shared/room/facts.ts";
import { NewerFormatError } from "./errors.ts";
import { FORMAT_1_FACTS } from "./format-1.ts";
import { FORMAT_2_FACTS } from "./format-2.ts";

const FACTS = { ...FORMAT_1_FACTS, ...FORMAT_2_FACTS };

type StoredFact = z.output<(typeof FACTS)[keyof typeof FACTS]>;
type StoredShip = [row: number, col: number, direction: Direction, length: number];

const SCHEMAS = new Map<unknown, z.ZodType<StoredFact>>(Object.entries(FACTS));
const SHOT_LETTERS = { miss: "m", hit: "h", sunk: "s" } as const;
const SHOT_RESULTS: Record<"m" | "h" | "s", ShotResult> = { m: "miss", h: "hit", s: "sunk" };

export function writeFact(fact: Fact): StoredFact {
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
      if (fact.isDeclined) return ["d"];
      if (fact.forfeitedBy !== undefined) return ["f", fact.forfeitedBy, fact.isClaimed ? 1 : 0];
      return fact.isClaimed ? ["a", fact.winner, fact.reason] : ["e", fact.winner, fact.reason];
    case "chat":
      return [fact.isBlocked ? "b" : "c", fact.seat, fact.text];
    case "closed":
    case "reopened":
      return ["x", fact.type === "closed" ? 1 : 0];
    case "peeked":
      return ["k", fact.seat];
    case "rematch":
      return ["r", fact.seat, fact.next];
    case "withdrawn":
      return ["w", fact.seat];
    case "unseated":
      return ["u", fact.seat];
    case "revealed":
      return ["v"];
    case "reseated":
      return ["o", fact.seat, fact.player, fact.name];
  }
}

export function readFact(item: unknown): Fact {
  const stored = Array.isArray(item) ? SCHEMAS.get(item[0])?.safeParse(item) : undefined;
  if (!stored?.success) throw new NewerFormatError();
  return factOf(stored.data);
}

function factOf(stored: StoredFact): Fact {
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
    case "b":
      return { type: "chat", seat: stored[1], text: stored[2], isBlocked: true };
    case "x":
      return { type: stored[1] === 1 ? "closed" : "reopened" };
    case "k":
      return { type: "peeked", seat: stored[1] };
    case "r":
      return { type: "rematch", seat: stored[1], next: stored[2] };
    case "a":
      return { type: "ended", winner: stored[1], reason: stored[2], isClaimed: true };
    case "f": {
      const aborted = {
        type: "ended",
        winner: null,
        reason: "aborted",
        forfeitedBy: stored[1],
      } as const;
      return stored[2] === 1 ? { ...aborted, isClaimed: true } : aborted;
    }
    case "v":
      return { type: "revealed" };
    case "d":
      return { type: "ended", winner: null, reason: "aborted", isDeclined: true };
    case "o":
      return { type: "reseated", seat: stored[1], player: stored[2], name: stored[3] };
    case "w":
      return { type: "withdrawn", seat: stored[1] };
    case "u":
      return { type: "unseated", seat: stored[1] };
  }
}
